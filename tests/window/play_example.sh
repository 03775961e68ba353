#!/bin/sh
# Starts a windowed example, jumps, walks right and quits, and checks what it says it did.
set -eu
output=$(mktemp)
trap 'rm -f "$output"' EXIT
timeout 60 "$1" >"$output" &
example=$!
window=$(timeout 30 xdotool search --sync --onlyvisible --name '^troupe')
xdotool sleep 1 windowfocus --sync "$window" sleep 0.5 key space keydown d sleep 0.5 keyup d key Escape
wait "$example"
cat "$output"
grep -q 'jumped 1 times, and ended at x = [1-9]' "$output"
