#!/bin/sh
# Starts arena's window, passes the title, walks right and quits, and checks where the player ended.
set -eu
output=$(mktemp)
trap 'rm -f "$output"' EXIT
timeout 60 "$1" >"$output" &
game=$!
window=$(timeout 30 xdotool search --sync --onlyvisible --name '^troupe')
xdotool sleep 1 windowfocus --sync "$window" sleep 0.5 key space sleep 0.5 keydown d sleep 1 keyup d key Escape
wait "$game"
cat "$output"
grep -Eq 'wave 1, .* at x = (9[1-9].|1...)\.' "$output"
