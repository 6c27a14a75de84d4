"""This script installs deckbuilder once for this user, and opens its page. Every launcher runs it.

`launch.py --check` succeeds if this Python is suitable. `launch.py FOLDER` keeps the program in FOLDER.
It runs before anything is installed, so it uses the standard library alone.
"""

import hashlib
import importlib.util
import locale
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
import tomllib
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import IO

DOWNLOAD = Path(__file__).resolve().parents[2]
# What a wheel is built from. Lists that lie directly in sources/ are the user's.
PROGRAM_FILES = ("pyproject.toml", "deckbuilder/**/*", "schemas/*", "sources/*/**/*", "templates/**/*")
# Not "deckbuilder", which may be the download itself, and be deleted for a newer one.
DECKS_FOLDER = "deckbuilder-decks"
# This file is written last, so an interrupted installation lacks it.
COMPLETE = "complete"
# -I keeps the user's own Python settings and packages out.
PYTHON_FLAGS = ("-I", "-X", "utf8")


class LaunchError(Exception):
    """The page cannot be opened. The text says why, in the computer's language."""


def is_suitable_python() -> bool:
    """Return whether every dependency has a wheel for this Python, as docs/installing.md lists."""
    platform = sysconfig.get_platform()
    is_intel_mac = sys.platform == "darwin" and os.uname().machine == "x86_64"
    newest = (3, 14) if is_intel_mac or platform == "win-arm64" else (3, 15)
    return (
        (3, 11) <= sys.version_info[:2] <= newest
        and sys.implementation.name == "cpython"
        and sys.maxsize > 2**32
        and platform.startswith(("win", "macosx", "linux"))
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        # The Microsoft Store's Python diverts what it writes to a private folder.
        and "WindowsApps" not in sys.base_prefix
        # Debian and Ubuntu leave ensurepip out, and only an administrator can add it.
        and all(map(importlib.util.find_spec, ("ensurepip", "_ssl")))
    )


def computer_language() -> str:
    """Return the computer's language as a code such as "pt-br"."""
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")
    else:
        name = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "en")
    return re.split("[.:@]", name)[0].lower().replace("_", "-")


def phrase(key: str, **values: object) -> str:
    code, phrases = computer_language(), dict[str, str]()
    for language in ("en", code.partition("-")[0], code):
        with suppress(FileNotFoundError):
            path = DOWNLOAD / "templates" / "languages" / language / "page" / "launcher.toml"
            phrases |= tomllib.loads(path.read_text("utf-8"))
    return phrases[key].format(**values)


def say(text: str, end: str = "\n\n") -> None:
    print(text, end=end, flush=True)


def try_lock(file: IO[str]) -> bool:
    """Lock the file until this process ends, or return False if another process has locked it."""
    if sys.platform == "win32":
        import msvcrt

        with suppress(OSError):
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            return True
    else:
        import fcntl

        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


def download_name() -> str:
    """Return the download's version and a digest of its files, which name its environment."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in PROGRAM_FILES for path in DOWNLOAD.glob(pattern)):
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("."):
            digest.update(path.relative_to(DOWNLOAD).as_posix().encode() + path.read_bytes())
    versions = (DOWNLOAD / "deckbuilder" / "core" / "versions.py").read_text("utf-8")
    (version,) = re.findall('^VERSION = "(.+)"', versions, re.MULTILINE)
    return f"{version}-{digest.hexdigest()[:8]}"


def version_of(environment: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", environment.name.partition("-")[0])]


def python_in(environment: Path) -> list[str]:
    program = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    return [str(environment / program), *PYTHON_FLAGS]


def documents_folder(environment: Path) -> Path:
    """Ask the system for the Documents folder, which may be in OneDrive or have a translated name."""
    script = "import platformdirs; print(platformdirs.user_documents_dir(), end='')"
    done = subprocess.run([*python_in(environment), "-c", script], capture_output=True, check=True)
    return Path(done.stdout.decode())


def is_working(environment: Path) -> bool:
    """Return whether the environment is whole and runs. It stops running when its Python is removed."""
    with suppress(OSError, subprocess.CalledProcessError):
        return (environment / COMPLETE).exists() and bool(documents_folder(environment))
    return False


def run_with_progress(command: list[str], log: Path) -> bool:
    """Run the command, print a dot each second, and return whether it succeeded."""
    with log.open("ab") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(1) == 0
            say(".", end="")


def install(environment: Path, log: Path) -> bool:
    """Install the download in a new virtual environment, and return whether that succeeded."""
    say(phrase("installing"), end="\n")
    (environment / COMPLETE).unlink(missing_ok=True)
    pip = [*python_in(environment), "-m", "pip", "--no-input", "--disable-pip-version-check"]
    steps = [
        [sys.executable, *PYTHON_FLAGS, "-m", "venv", "--clear", str(environment)],
        # Compiling every module would take most of the time, and few of them are ever used.
        [*pip, "install", "--no-compile", "--only-binary", ":all:", str(DOWNLOAD)],
    ]
    for number, command in enumerate(steps, 1):
        say(f"{number}/{len(steps)} ", end="")
        succeeded = run_with_progress(command, log)
        say("")
        if not succeeded:
            return False
    (environment / COMPLETE).touch()
    return True


def ready_environment(folder: Path, log: Path) -> Path:
    """Return the environment to run. The earlier one is kept until its successor is complete."""
    wanted = folder / download_name()
    installed = max(filter(is_working, folder.glob("*")), key=version_of, default=None)
    # An older download must not replace a newer program, whose decks it may be unable to open.
    if installed and (installed == wanted or version_of(installed) > version_of(wanted)):
        return installed
    if install(wanted, log):
        for other in set(folder.glob("*")) - {wanted}:
            shutil.rmtree(other, ignore_errors=True)
        return wanted
    if not installed:
        raise LaunchError(phrase("not_installed", log=log))
    say(phrase("not_installed", log=log))
    say(phrase("earlier_version"))
    return installed


def serve(environment: Path, address_file: Path) -> None:
    """Run `deckbuilder serve` until it stops. Its own lines are in English, so only its address is shown."""
    decks = documents_folder(environment) / DECKS_FOLDER
    decks.mkdir(parents=True, exist_ok=True)
    say(phrase("folder", folder=decks))
    command = [*python_in(environment), "-m", "deckbuilder", "serve", "--no-browser"]
    with subprocess.Popen(command, cwd=decks, stdout=subprocess.PIPE) as server:
        for line in server.stdout or ():
            if found := re.search(r"http://\S+", line.decode()):
                address_file.write_text(found[0], "utf-8")
                say(phrase("running", address=found[0]))
                # Some browsers keep their caller waiting until they are closed.
                threading.Thread(target=webbrowser.open, args=[found[0]], daemon=True).start()
    if server.returncode:
        raise LaunchError(phrase("crashed"))


def launch(folder: Path) -> None:
    """Open the page. Whichever launcher holds the lock installs and serves, and any other waits for it."""
    folder.mkdir(parents=True, exist_ok=True)
    address_file, log = folder / "address.txt", folder / "log.txt"
    with (folder / "lock").open("a") as lock:
        if not try_lock(lock):
            say(phrase("already_started"))
            while not try_lock(lock):
                with suppress(FileNotFoundError):
                    if address := address_file.read_text("utf-8"):
                        webbrowser.open(address)
                        return
                time.sleep(0.5)
        # A window that was closed has left its address behind.
        address_file.write_text("")
        log.write_text("")
        serve(ready_environment(folder / "versions", log), address_file)


def main() -> str | int:
    """Return the exit status, or the message of a failure."""
    if sys.argv[1] == "--check":
        return 0 if is_suitable_python() else 1
    try:
        with suppress(KeyboardInterrupt):
            launch(Path(sys.argv[1]))
    except LaunchError as error:
        return str(error)
    except OSError as error:
        return phrase("no_access", path=error.filename or sys.argv[1], reason=error.strerror)
    return 0


if __name__ == "__main__":
    sys.exit(main())
