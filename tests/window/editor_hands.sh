# shellcheck shell=sh disable=SC2154
# Works the platformer's editor with real input. Set $program and $data, and then read this file.
# The places are those of the layout in workbench.hpp, in a window of 1280 by 720, with the view's first camera.

fail() {
    echo "$*" >&2
    exit 1
}

# until_true WHAT COMMAND...
until_true() {
    what=$1
    shift
    tries=0
    until "$@"; do
        [ $((tries += 1)) -le 300 ] || fail "waited in vain for $what. The title is: $(title)"
        sleep 0.1
    done
}

title() { xdotool getwindowname "$window"; }
has_title() { [ "$(title)" = "troupe platformer: $1" ]; }
expect_title() { until_true "\"$1\"" has_title "$1" && echo "$1"; }

start() {
    "$program" --edit --data "$data" "$@" &
    game=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^troupe platformer: ')
    xdotool windowfocus --sync "$window" sleep 0.2
    frames && frames && frames # for ImGui to size its windows
}

# The platformer ends a frame at each press and each release. So a key that does nothing lets two frames go by, however
# slow they are.
frames() { xdotool key --delay 10 F12; }
point() { xdotool mousemove --window "$window" "$1" "$2" && frames; }
click() { point "$1" "$2" && xdotool click --delay 10 "${3:-1}" && frames; }
key() { xdotool key --delay 10 "$@" && frames && frames; }
type_over() { key ctrl+a && xdotool type --delay 10 -- "$1" && frames; }

drag() {
    point "$1" "$2"
    xdotool mousedown "${5:-1}"
    point $((($1 + $3) / 2)) $((($2 + $4) / 2))
    point "$3" "$4"
    xdotool mouseup "${5:-1}"
    frames
}

# The pixel at a point of the world, as two words.
at() { awk -v x="$1" -v y="$2" 'BEGIN { printf "%.0f %.0f", 598 + (x - 11) * 29.8125, 315.5 - (y - 4) * 29.8125 }'; }

# find_file NAME leaves only that file in the list.
find_file() { click 160 411 && type_over "$1"; }

# place PREFAB X Y
place() {
    [ "${found:-}" = "$1" ] || find_file "$1"
    found=$1
    # shellcheck disable=SC2046
    drag 40 477 $(at "$2" "$3")
}

open_level() { find_file "$1" && found= && click 40 454; }

# enter Y TEXT types into the inspector's field at that height.
enter() {
    xdotool keydown ctrl
    click 1168 "$1"
    xdotool keyup ctrl
    type_over "$2"
    key Return
}
