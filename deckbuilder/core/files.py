"""This module reads files within limits and writes them atomically, with failures put in plain words."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import BinaryIO

from deckbuilder.core.decoding import decode
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.limits import MB
from deckbuilder.core.messages import english_detail, joined, message

DRAFTS = f".*-{'[0-9a-f]' * 12}.part"
_DAY = 24 * 60 * 60
_WAITS_FOR_A_HELD_FILE = (0.05, 0.1, 0.2, 0.4, 0.8)

Stamp = tuple[int, int, int] | None


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise DeckbuilderError(message("files.not_a_file", path=path))
        if status.st_size > limit:
            raise DeckbuilderError(message("files.too_large", path=path, limit=limit // MB))
        with path.open("rb", buffering=0) as stream:
            return stream.readall()
    except (FileNotFoundError, NotADirectoryError):
        raise DeckbuilderError(message("files.missing", path=path)) from None
    except OSError as error:
        raise DeckbuilderError(message("files.unreadable", path=path, detail=_os_reason(error))) from None
    except ValueError:
        raise DeckbuilderError(message("files.bad_name", name=repr(str(path)))) from None


def read_text(path: Path, limit: int) -> str:
    """Return the file's text, in any encoding that Notepad offers."""
    if decoded := decode(read_bytes(path, limit), path=path):
        return decoded.text
    raise DeckbuilderError(message("files.not_text", path=path))


def stamp(path: Path) -> Stamp:
    """Return the file's modification time, size and inode, or None where there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def relative_name(folder: Path, path: Path) -> str:
    """Return the file's path from the folder, with / on every system."""
    is_absolute = folder.is_absolute() and path.is_absolute()
    return _relative_name(str(folder), str(path), "" if is_absolute else os.getcwd())  # noqa: PTH109


@lru_cache(maxsize=4096)
def _relative_name(folder: str, path: str, working_folder: str) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On another Windows drive.
        return Path(working_folder, path).absolute().as_posix()


@lru_cache(maxsize=4096)
def path_in(folder: Path | str, name: str) -> Path:
    """Return folder / name. Making a path takes longer than asking the disk about it, so they are reused."""
    return Path(folder, name)


@lru_cache(maxsize=4096)
def leaves_folder(relative: str) -> bool:
    """Return whether a stored path points outside its folder, on Windows or anywhere else."""
    steps = relative.replace("\\", "/").split("/")
    return relative.startswith(("/", "\\")) or ".." in steps or ":" in relative or "\0" in relative


def inside(folder: Path, relative: str) -> Path:
    """Return the file that a deck or template names, unless it or a link leads out of the folder."""
    if not leaves_folder(relative):
        path = folder / relative.replace("\\", "/")
        with suppress(OSError, ValueError):
            # Paths would take twice as long to compare, and every picture of a deck is checked.
            real_path, real_folder = (os.path.normcase(os.path.realpath(each)) for each in (path, folder))
            if (real_path + os.sep).startswith(real_folder.rstrip(os.sep) + os.sep):
                return path
    raise DeckbuilderError(message("files.outside_folder", name=relative, folder=folder))


def unused_name(path: Path) -> Path:
    """Return the first of the path's numbered names that no file has."""
    return next(each for each in numbered(path) if not each.exists())


def numbered(path: Path) -> Iterator[Path]:
    """Yield names to try until one is free: list.csv, list-2.csv, list-3.csv and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report any OSError in the block as a failure to write this file."""
    try:
        yield
    except OSError as error:
        raise DeckbuilderError(joined([_write_failure(path, error), message("files.unchanged")])) from None


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Yield a stream whose content becomes the file only if the block ends well. A link stays a link.

    A file that can be made again need not be `durable`, which spares the wait for the disk.
    """
    with writing(path):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise DeckbuilderError(message("files.name_taken", path=path))
        path.parent.mkdir(parents=True, exist_ok=True)
        _clear_drafts_once(target.parent)
        draft = _draft_in(target.parent)
        try:
            with draft.open("xb", buffering=MB) as stream:
                yield stream
                stream.flush()
                if durable:
                    os.fsync(stream.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
                if not durable:
                    # Linux would flush a file that takes another's place.
                    target.unlink()
            move(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def move(source: Path, target: Path) -> Path:
    """Rename a file over any other. On Windows, antivirus or OneDrive may hold either for a moment."""
    for wait in _WAITS_FOR_A_HELD_FILE:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(wait)
    return source.replace(target)


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder in this one, for files that are to be moved into place together.

    Not a TemporaryDirectory: on Windows, files moved out of one stay closed to every other account.
    """
    draft = _draft_in(folder)
    try:
        with writing(folder):
            draft.mkdir(parents=True)
            _clear_drafts(folder)
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".{os.getpid()}-{os.urandom(6).hex()}.part"


def _clear_drafts(folder: Path) -> None:
    """Remove the temporary files that killed commands left in the folder. A newer one may be in use."""
    for path in folder.glob(DRAFTS):
        with suppress(OSError):
            if time.time() - path.lstat().st_mtime > _DAY:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


# A command may write thousands of files into one folder.
_clear_drafts_once = cache(_clear_drafts)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def write_text(path: Path, text: str) -> None:
    # A file name in another encoding can bring half characters into the text.
    write_bytes(path, text.encode("utf-8", errors="replace"))


def _write_failure(path: Path, error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return message("files.disk_full", path=path)
    if isinstance(error, PermissionError):
        return message("files.protected", path=path)
    if isinstance(error, FileExistsError | NotADirectoryError):
        return message("files.file_in_the_way", path=path)
    return message("files.unwritable", path=path, detail=_os_reason(error))


def _os_reason(error: OSError) -> str:
    return english_detail(f": {error.strerror or error}")
