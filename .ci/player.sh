# What .ci/window and .ci/desktop share: a scratch home, and a player's hands and eyes.
# Each sets `mode` to what it is trying, and `window` to the X window to look at.
k14=$1
scratch=$(mktemp -d)
shots=${2:-$scratch}
trap 'kill -KILL $(jobs -p) 2>/dev/null || true; wait 2>/dev/null; rm -rf "$scratch"' EXIT
export K14_HOME=$scratch/home XDG_RUNTIME_DIR=$scratch
unset WAYLAND_DISPLAY PULSE_SERVER

fail() { echo "$0, $mode: $*" >&2; exit 1; }
pass() { echo "$0, $mode: ok"; rm -rf "$K14_HOME"; }
# Waits up to a minute for a command to succeed, so that a slow machine is no failure.
await() {
  local until=$((SECONDS + 60))
  until "${@:2}" >/dev/null 2>&1; do ((SECONDS < until)) || fail "$1"; sleep 0.2; done
}
shot() { import -window "$window" "$shots/$mode-$1.png"; }
is_drawn() { shot start && [ "$(identify -format %k "$shots/$mode-start.png")" -gt 50 ]; }
picture() { import -window "$window" ppm:- | cksum; }
is_moving() { [ "$(picture)" != "$(sleep 0.3; picture)" ]; }
has_ended() { ! kill -0 "$game"; }
has_replay() { compgen -G "$K14_HOME/replays/$1-*.k14r"; }
keys() { for key in "$@"; do xdotool key "$key"; sleep 0.3; done; }
# At a place in the window. The mouse moves twice, since its first place is not taken as a movement.
point() { xdotool mousemove --window "$window" $(($1 + 1)) "$2" mousemove --window "$window" "$1" "$2"; sleep 0.3; }
click() { point "$1" "$2"; xdotool click "${3:-1}"; sleep 0.3; }
find_window() {
  await "no window opened" xdotool search --onlyvisible --class "$1"
  window=$(xdotool search --onlyvisible --class "$1")
  xdotool windowfocus --sync "$window"
}
start() {
  "$k14" "$@" & game=$!
  find_window '^k14$'
  await "nothing was drawn" is_drawn
}
finish() { await "the game did not quit" has_ended; wait "$game" || fail "the game exited with $?"; }
# Fails unless a run on the planet was saved, with some thrust in it.
expect_run() {
  local replay result
  replay=$(has_replay "$1") || fail "the run was not saved"
  result=$("$k14" verify "$replay" --json)
  grep -Eq '"fuel":[0-9]{1,3}[,.}]' <<<"$result" || fail "thrust burned no fuel: $result"
}

# Holding beam and thrust wins this, however the keys fall between ticks.
cat >"$scratch/lift.toml" <<'LEVEL'
format = 1
name = "Lift"
surface = [[0, 0], [30, 0]]
sky = 8
entity = [{ kind = "ship", at = [15, 2.6] }, { kind = "orb", on = [15, 0] }]
LEVEL
# There is room here to thrust for as long as the tank lasts, which is over a minute.
sed 's/Lift/Climb/; s/sky = 8/sky = 9000/' "$scratch/lift.toml" >"$scratch/climb.toml"

win_lift() {
  xdotool keydown Down keydown Up
  await "beam and thrust did not win" has_replay lift
  xdotool keyup Down keyup Up
  shot results
  keys Escape Escape Escape Return
  finish
  "$k14" verify "$(has_replay lift)" | grep -q '^won' || fail "the replay is not a win"
  grep -q 'planet/.*/Lift' "$K14_HOME/progress.toml" || fail "the win was not saved"
}
