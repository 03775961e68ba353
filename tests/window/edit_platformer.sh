#!/bin/sh
# Works the platformer's editor with real input, on a copy of its data: edit, undo, redo, play, stop and save.
set -eu
data=$(mktemp -d)
trap 'kill "$game" 2>/dev/null || true; rm -rf "$data"' EXIT
cp -R "$2/." "$data"
level=$data/levels/one.json
timeout 200 "$1" --data "$data" &
game=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^troupe')

# The places are those of the layout in workbench.hpp, in a window of 1280 by 720.
click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.1 click 1 sleep 0.4; }
press() {
    case $1 in
    Play) click 26 18 ;;
    Stop) click 165 18 ;;
    Undo) click 226 18 ;;
    Redo) click 270 18 ;;
    Save) click 376 18 ;;
    esac
}

# Types into one of the first component's fields, counted from 0.
enter() {
    xdotool keydown ctrl
    click 1168 $((159 + 23 * $1))
    xdotool keyup ctrl sleep 0.2 type "$2"
    xdotool sleep 0.2 key Return sleep 0.2
}

save() {
    rm "$level"
    press Save
    tries=0
    until [ -e "$level" ] || [ $((tries += 1)) -gt 600 ]; do sleep 0.1; done
    grep -A12 '"prefab": ".*goal.json"' "$level" | grep -m1 Transform
}

expect() {
    saved=$(save)
    echo "$1: $saved"
    case $saved in *"$2"*) ;; *) echo "expected $2" && exit 1 ;; esac
}

xdotool sleep 1 windowfocus --sync "$window" sleep 0.5 key F1 sleep 0.5
press Stop
click 100 133 # the goal, second in the hierarchy
enter 0 66.5
expect edited '{"x": 66.5, "y": 4.5}'
press Undo
expect undone '{"x": 114.0, "y": 4.5}'
press Redo
press Play
enter 1 9.25 # only the copy has this
press Stop
enter 2 0.75
expect "redone, played and stopped" '{"x": 66.5, "y": 4.5, "angle": 0.75}'

kill "$game" # SDL takes it as a request to quit
wait "$game"
