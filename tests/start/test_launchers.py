"""The launchers, on a tiny project that needs no registry. .ci/launcher installs the real one."""

import functools
import http.server
import os
import platform
import runpy
import shutil
import subprocess
import sys
import tarfile
import threading
import time
from contextlib import contextmanager

import pytest

from deckbuilder.core.versions import VERSION
from tests.support import REPOSITORY

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these start the Linux launcher")

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import pathlib, zipfile
def build_wheel(folder, *_, **__):
    assert not pathlib.Path("network-is-down").exists()
    with zipfile.ZipFile(f"{folder}/deckbuilder-1-py3-none-any.whl", "w") as wheel:
        wheel.write("deckbuilder/__main__.py")
        wheel.writestr("platformdirs.py", "import os\\nuser_documents_dir = lambda: os.environ['DOCUMENTS']")
        for name, text in (
            ("METADATA", "Metadata-Version: 2.1\\nName: deckbuilder\\nVersion: 1"),
            ("WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true"),
            ("RECORD", ""),
        ):
            wheel.writestr(f"deckbuilder-1.dist-info/{name}", text)
    return "deckbuilder-1-py3-none-any.whl"
"""
SERVER = """
import pathlib, sys
pathlib.Path("served").touch()
print("Your decks are at http://127.0.0.1:1/{version}", flush=True)
sys.exit(int(sys.stdin.readline() or 0))
"""
TOOLS = ("sh", "dirname", "readlink", "uname", "sed", "mkdir", "mktemp", "tar", "gzip", "mv", "rm", "curl")


class Computer:
    """An empty home folder, a download, and a PATH that holds only ordinary tools and one Python."""

    def __init__(self, folder):
        self.home, self.bin = folder / "Niccolò D'Amico", folder / "bin"
        self.download = self.home / "Téléchargements" / "deckbuilder (1) & co"
        self.documents, self.opened = self.home / "OneDrive" / "Documenti", folder / "opened"
        shutil.copytree(REPOSITORY / "start", self.download / "start")
        shutil.copytree(
            REPOSITORY / "templates/languages/en/page", self.download / "templates/languages/en/page"
        )
        (self.download / "deckbuilder" / "core").mkdir(parents=True)
        (self.download / "pyproject.toml").write_text(PYPROJECT)
        (self.download / "backend.py").write_text(BACKEND)
        self.download_version("1.9")
        self.bin.mkdir()
        for tool in filter(None, map(shutil.which, TOOLS)):
            (self.bin / tool.rpartition("/")[2]).symlink_to(tool)
        (self.bin / "python3.11").symlink_to(sys.executable)
        self.add_program("browser", f'echo "$1" >> "{self.opened}"')
        self.env = {
            "HOME": str(self.home),
            "PATH": str(self.bin),
            "DOCUMENTS": str(self.documents),
            "BROWSER": "browser",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
        }

    def add_program(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def download_version(self, version):
        (self.download / "deckbuilder/core/versions.py").write_text(f'VERSION = "{version}"')
        (self.download / "deckbuilder" / "__main__.py").write_text(SERVER.format(version=version))

    def start(self, name="Linux.sh", **env):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(
            [self.download / "start" / name], env=self.env | env, encoding="utf-8", **pipes
        )

    def run(self, typed="", **options):
        process = self.start(**options)
        return process.communicate(typed, timeout=300)[0], process.returncode


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_it_installs_once_and_again_only_for_a_newer_download(computer):
    said, status = computer.run()
    assert status == 0 and "Installing" in said and ":1/1.9" in said
    assert (computer.documents / "deckbuilder-decks" / "served").exists()

    with computer.start(name="macOS.command") as first:
        while "http" not in (line := first.stdout.readline()):
            assert line and "Installing" not in line
        while not computer.opened.exists():
            time.sleep(0.05)
        said, status = computer.run()
        assert status == 0 and "already been started" in said and "kept in" not in said
        assert computer.opened.read_text().count(":1/1.9") >= 2

    computer.download_version("1.10")
    (computer.download / "network-is-down").touch()
    said, status = computer.run()
    assert status == 0 and "could not be installed" in said and ":1/1.9" in said

    # The failed attempt has left half an environment, as an interruption would.
    (computer.download / "network-is-down").unlink()
    assert ":1/1.10" in computer.run()[0]
    assert len(list(computer.home.glob(".local/share/*/versions/*"))) == 1

    computer.download_version("1.9")
    said, status = computer.run("3\n")
    assert ":1/1.10" in said and "Installing" not in said
    assert status == 1 and "stopped because of a fault" in said


def test_a_failure_is_in_the_computers_language_and_waits_to_be_read(computer):
    phrases = computer.download / "templates/languages/it/page/launcher.toml"
    phrases.parent.mkdir(parents=True)
    phrases.write_text('no_access = "Non è possibile usare {path}."', "utf-8")
    (computer.home / ".local").write_text("a file where a folder is needed")
    with computer.start(LANG="it_CH.UTF-8") as process:
        assert process.stdout.readline().startswith(f"Non è possibile usare {computer.home}")
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
    assert process.returncode == 1


@pytest.mark.parametrize("name", ["Linux.sh", "macOS.command"])
def test_a_launcher_without_its_folder_says_to_unpack_the_zip(computer, name):
    shutil.rmtree(computer.download / "start" / "shared")
    said, status = computer.run(name=name)
    assert status == 1 and "Unpack the whole ZIP" in said


def test_a_file_manager_gets_a_terminal_window(computer):
    computer.add_program("konsole", 'echo "in a window"; shift; exec "$@"')
    shutil.rmtree(computer.download / "start" / "shared")
    said, _ = computer.run(DISPLAY=":0")
    assert said.count("in a window") == 1 and "Unpack" in said


@contextmanager
def releases(folder):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.skipif(not shutil.which("curl"), reason="there is no curl")
def test_with_no_suitable_python_it_gets_one_through_uv(computer, tmp_path):
    (computer.bin / "python3.11").unlink()
    computer.add_program("python3.13", "exit 1")
    marker = '"$UV_PYTHON_INSTALL_DIR"'
    computer.add_program(
        "uv", f'[ "$2" = install ] && mkdir {marker}\n[ -d {marker} ] && echo "{sys.executable}"'
    )
    name = f"uv-{platform.machine()}-unknown-linux-musl"
    latest = tmp_path / "site/astral-sh/uv/releases/latest/download"
    latest.mkdir(parents=True)
    uv = (computer.bin / "uv").rename(tmp_path / "uv")
    # Stops launch.py before it installs, which another test covers.
    (computer.download / "deckbuilder/core/versions.py").unlink()
    with releases(tmp_path / "site") as address:
        said, status = computer.run(UV_INSTALLER_GITHUB_BASE_URL=address)
        assert status == 1 and "Python could not be downloaded" in said
        with tarfile.open(latest / f"{name}.tar.gz", "w:gz") as archive:
            archive.add(uv, f"{name}/uv")
        assert "cannot use" in computer.run(UV_INSTALLER_GITHUB_BASE_URL=address)[0]
    assert computer.run(UV_INSTALLER_GITHUB_BASE_URL=address)[0].startswith("deckbuilder cannot use")


def test_it_reads_the_real_projects_version():
    launcher = runpy.run_path(str(REPOSITORY / "start" / "shared" / "launch.py"))
    assert launcher["download_name"]().startswith(f"{VERSION}-")


def test_the_windows_launcher_is_ascii_with_windows_line_endings():
    text = (REPOSITORY / "start" / "Windows.bat").read_bytes()
    assert text.isascii() and text.count(b"\n") == text.count(b"\r\n")
