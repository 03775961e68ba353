#!/bin/sh
# Plays arena's window twice, and checks where the player ended: after a walk to the right, and after rewinding one.
set -eu
output=$(mktemp)
trap 'rm -f "$output"' EXIT
program=$1

# The arguments are what xdotool does after the walk.
play() {
    timeout 60 "$program" >"$output" &
    game=$!
    window=$(timeout 30 xdotool search --sync --onlyvisible --name '^troupe')
    xdotool sleep 1 windowfocus --sync "$window" sleep 0.5 key space sleep 0.5 keydown d sleep 1 keyup d "$@" key Escape
    wait "$game"
    cat "$output"
}

play
grep -Eq 'wave 1, .* at x = (9[1-9].|1...)\.' "$output"
play key p sleep 0.2 keydown z sleep 2.5 keyup z
grep -q 'at x = 900\.' "$output"
