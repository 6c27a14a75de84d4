#!/bin/sh
# Double-click this file on Linux, or choose "Run as a Program", to open deckbuilder.
self=$(readlink -f "$0")

# A file manager gives it no window in which to show progress or a failure.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ "$1" != --in-terminal ]; then
  for terminal in "gnome-terminal --" "ptyxis --" "kgx --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec "${terminal% *}" "${terminal#* }" sh "$self" --in-terminal
  done
fi

shared="$(dirname "$self")/shared/launch.sh"
[ -f "$shared" ] && exec sh "$shared"
echo "This file needs the rest of deckbuilder. Unpack the whole ZIP file, and double-click it in the start folder there."
read -r _
exit 1
