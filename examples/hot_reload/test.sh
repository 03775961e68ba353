#!/usr/bin/env bash
# test.sh GAME LIBRARY CHANGED_LIBRARY replaces the library under the running game: first with rubbish, then properly.
set -euo pipefail
folder=$(mktemp -d)
cp "$2" "$folder/scripts"
"$1" "$folder/scripts" 1200 >"$folder/log" 2>&1 &
game=$!
trap 'kill $game 2>/dev/null; cat "$folder/log"; rm -r "$folder"' EXIT

await() {
    until grep -q "$1" "$folder/log"; do
        kill -0 $game
        sleep 0.1
    done
}

await "walking: step 2"
echo "not a library" >"$folder/scripts"
await "not loaded"
cp "$3" "$folder/scripts"
await "running: step"
# The steps go on from where they were, and none is missed.
grep -E "^(walking|running)" "$folder/log" | awk -F '[ ,]+' '$3 != NR || $5 != NR { exit 1 }'
