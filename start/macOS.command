#!/bin/sh
# Double-click this file on a Mac to open deckbuilder.
shared="$(dirname "$0")/shared/launch.sh"
[ -f "$shared" ] && exec sh "$shared"
echo "This file needs the rest of deckbuilder. Unpack the whole ZIP file, and double-click it in the start folder there."
read -r _
exit 1
