#!/bin/sh
# Finds a Python on macOS or Linux, or gets one through uv, and runs launch.py with it.
script="$(dirname "$0")/launch.py"

if [ "$(uname -s)" = Darwin ]; then
  folder="$HOME/Library/Application Support/deckbuilder-program" system=apple-darwin
else
  folder="${XDG_DATA_HOME:-$HOME/.local/share}/deckbuilder-program" system=unknown-linux-musl
fi
# Python 3.14 has every wheel on every machine.
uv_python=3.14

# Keeps the window open, so that the reason can be read.
fail() {
  printf '%s\n[Enter] ' "$1"
  read -r _
  exit 1
}

launch() {
  "$1" -I -X utf8 "$script" "$folder" || fail ""
  exit 0
}

download_uv() {
  name="uv-$(uname -m | sed s/arm64/aarch64/)-$system"
  address="${UV_INSTALLER_GITHUB_BASE_URL:-https://github.com}/astral-sh/uv/releases/latest/download/$name.tar.gz"
  # It is moved into place only when whole, in case the download is interrupted.
  mkdir -p "$folder" && partial=$(mktemp -d "$folder/uv-XXXXXX") || return
  if command -v curl >/dev/null; then curl -fL# "$address"; else wget -O - "$address"; fi >"$partial/uv.tar.gz" &&
    tar -xzf "$partial/uv.tar.gz" -C "$partial" && mv "$partial/$name/uv" "$folder/uv"
  rm -rf "$partial"
}

# Plain python3 is never tried: on a Mac it may be a stub that asks to install the developer tools.
for python in python3.14 python3.13 python3.12 python3.11 python3.15; do
  "$python" -I "$script" --check >/dev/null 2>&1 && launch "$python"
done

uv=$(command -v uv) || uv="$folder/uv"
export UV_PYTHON_INSTALL_DIR="$folder/python" UV_PYTHON_PREFERENCE=only-managed UV_NO_CONFIG=1
# A school's network may sign pages with its own certificate, which only the system knows.
export UV_SYSTEM_CERTS=1
find_python() { python=$("$uv" python find --system "$uv_python" 2>/dev/null); }
if ! find_python; then
  echo "Python $uv_python ..."
  [ -x "$uv" ] || download_uv
  [ -x "$uv" ] && "$uv" python install --no-bin "$uv_python"
  find_python || fail "
Python could not be downloaded. Check that this computer is on the internet, and double-click again.
Or install Python $uv_python from https://www.python.org first."
fi
launch "$python"
