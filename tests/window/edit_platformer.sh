#!/bin/sh
# Builds a level from nothing in the platformer's editor, with real input, on a copy of its data. Then it plays and
# rewinds that, and tries each way of losing an edit.
# shellcheck disable=SC2046 # `at` gives two words
set -eu
program=$1
data=$(mktemp -d)
trap 'kill -9 "$game" 2>/dev/null || true; rm -rf "$data"' EXIT
cp -R "$2/." "$data"
rm -rf "$data/.recovery"
level=$data/levels/mine.json
# shellcheck source=tests/window/editor_hands.sh
. "$(dirname "$0")/editor_hands.sh"

has() { grep -qF -- "$2" "$1"; }
save() { key ctrl+s && expect_title mine.json; }
row() { echo 100 $((134 + 17 * $1)); } # of the hierarchy
answer() {
    frames
    case $1 in
    Save) click 432 378 ;;
    Discard) click 486 378 ;;
    Cancel) click 548 378 ;;
    esac
}
run_to_goal() {
    click 26 18
    xdotool keydown d
    expect_title "mine.json, finished"
    xdotool keyup d
}

echo "== a level from prefabs"
start
expect_title one.json
click 43 411
expect_title "a new level"
place ground 4 -0.5
drag $(at 6.23 -0.5) $(at 20.23 -0.5) # its right handle
place player 3 0.5
place goal 16 1.5
place ledge 6 3
place coin 6 4
drag $(row 4) $(row 3)
drag $(at 5 3) $(at 9 3)
click $(row 2)
enter 275 5
key ctrl+s
xdotool type mine
key Return
expect_title mine.json
has "$level" '"Sprite": {"width": 18.0}' || fail "the ground was not resized"
has "$level" '"Transform": {"x": 10.0, "y": 3.0}' || fail "the ledge was not moved"
grep -A4 coin.json "$level" | has - '"Transform": {"y": 1.0}' || fail "the coin did not follow its ledge"
has "$level" '"Sprite": {"width": 5.0}' || fail "the goal has no override"
click 975 275 3
click 995 288
expect_title "mine.json, not saved"
save
! has "$level" '"width": 5.0' || fail "the override was not reverted"

echo "== opened again, played and rewound"
cp "$level" "$data/first"
open_level two
expect_title two.json
open_level mine
expect_title mine.json
run_to_goal
drag 930 572 310 572
expect_title "mine.json, paused"
run_to_goal
click 165 18
rm "$level"
key ctrl+s
until_true "the level's file" cmp -s "$level" "$data/first"

echo "== each way out asks"
click $(row 1)
key ctrl+d
expect_title "mine.json, not saved"
for way in "open_level two" "key ctrl+n" "kill $game"; do # SDL takes the signal as a request to quit
    $way
    expect_title "mine.json, save the edits?"
    answer Cancel
    expect_title "mine.json, not saved"
done
open_level two
answer Save
expect_title two.json
has "$level" 'Player (2)' || fail "Save did not save"
click 600 703
type_over 'scene:CreateEntity("Unwanted")'
key Return
expect_title "two.json, not saved"
open_level mine
answer Discard
expect_title mine.json
! has "$data/levels/two.json" Unwanted || fail "Discard saved"

echo "== a machine is saved with the level"
click 393 608
click 298 471
expect_title "mine.json, not saved"
kill "$game"
expect_title "mine.json, save the edits?"
answer Cancel
save
until_true "the machine's file" has "$data/hunter-machine.json" '"State '

echo "== a crash, with a script and a prefab that have broken since"
click $(row 0)
key F2
xdotool type Precious
until_true "a copy for recovery" grep -rqs --include='*.unsaved' Precious "$data/.recovery" # and not its draft
kill -9 "$game"
wait "$game" || true
echo "return {" >"$data/scripts/slime.lua"
rm "$data/prefabs/ledge.json"
start one
expect_title one.json
click 440 357
expect_title "mine.json, not saved"
kill "$game"
expect_title "mine.json, save the edits?"
answer Save
wait "$game"
has "$level" '"Transform": {"x": 10.0, "y": 3.0}' || fail "the placeholder lost its place"
has "$level" Precious || fail "the edit was lost in the crash"
[ -z "$(ls "$data/.recovery")" ] || fail "a copy was left behind"

echo "== a broken level"
echo "{" >"$level"
start "$level"
expect_title "a new level"
kill "$game"
wait "$game"
