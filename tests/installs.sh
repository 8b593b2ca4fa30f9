#!/usr/bin/env bash
# Installs the wheel, the sdist and the last commit into fresh environments outside the checkout,
# and runs a quick study of an edited pack of each game. Run `make dist` first.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYO3_PYTHON PYTHONPATH
cd "$scratch"
printf 'extends = "cave-vs-cave"\nrooms.state_room.points = 16\n' >cave-vs-cave.toml
printf 'extends = "carpe-diem"\ncards.herbs_1.reward.points = 6\n' >carpe-diem.toml

# Its name, what to install, and the PATH to do it with.
try() {
  python3 -m venv "$1"
  PATH=$3 "$1/bin/pip" install -q --disable-pip-version-check --no-cache-dir "$2"
  for game in cave-vs-cave carpe-diem; do
    MEEPLESIM_CACHE="$1/cache" PATH=$3 \
      "$1/bin/meeplesim" study "$game.toml" --quick --seed 1 --out "$1/$game.html" >/dev/null
    grep -q '<svg' "$1/$game.html"
    cmp "$1/$game-tables/seats.csv" "wheel/$game-tables/seats.csv"
  done
  echo "$1: both studies ran, with the wheel's results"
}

try wheel "$root"/dist/*.whl "$scratch/wheel/bin"
try sdist "$root"/dist/*.tar.gz "$PATH"
try git "git+file://$root" "$PATH"
