#!/usr/bin/env bash
# Builds the last commit for Windows, installs it under Wine, and runs the tests there.
# Its arguments go to pytest. It keeps all that it makes in target/, so a second run is quick.
# It needs micromamba, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/oldest_rust.sh

root=$PWD
work=$root/target/windows
target=x86_64-pc-windows-gnu
export WINEPREFIX=$work/wine WINEDEBUG=-all
# scipy needs Microsoft's C runtime, which comes with Python. Nothing needs .NET or a browser.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml="
python=$WINEPREFIX/drive_c/Python
venv=$WINEPREFIX/drive_c/venv

# Python under Wine cannot start with a file as its input or output, so it gets pipes.
in_wine() {
  : | wine "$@" 2>&1 | cat
}

# Git for Windows writes CRLF by default.
clone_with_crlf() {
  git init --quiet "$work/clone"
  cd "$work/clone"
  git config core.autocrlf true
  git fetch --quiet "$root" HEAD
  git checkout --quiet --force --detach FETCH_HEAD
}

set_wine_up() {
  wineboot --init
  # Rust's standard library imports this function, which Wine 8 lacks.
  x86_64-w64-mingw32-gcc -shared -x c - \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" <<'C'
#include <windows.h>
#include <ntsecapi.h>
BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$python" \
    --platform win-64 python=3.11
  in_wine "$python/python.exe" -m venv 'C:\venv'
}

# The standard library is built from its source, and cargo leaves out these two objects of it.
build_start_up_objects() {
  local rustlib=$toolchain/lib/rustlib
  mkdir -p "$rustlib/$target/lib"
  for name in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 rustc --target $target --emit obj -O \
      -o "$rustlib/$target/lib/$name.o" "$rustlib/src/rust/library/rtstartup/$name.rs"
  done
}

build_the_wheel() {
  rm -rf "$work/dist"
  RUSTC_BOOTSTRAP=1 CARGO_PROFILE_RELEASE_LTO=off uvx --quiet maturin build --release \
    --target $target -Z build-std=std,panic_unwind --target-dir "$work/build" --out "$work/dist"
}

install() {
  uv pip install --quiet --target "$venv/Lib/site-packages" --only-binary :all: \
    --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
    --requirements pyproject.toml --group test
  cp tests/wine_fixes.py "$venv/Lib/site-packages/sitecustomize.py"
  # Windows' own pip makes meeplesim.exe.
  in_wine "$venv/Scripts/python.exe" -m pip install --quiet --no-index --no-deps --force-reinstall \
    "$work"/dist/*.whl
}

clone_with_crlf
[ -e "$venv/Scripts/pip.exe" ] || set_wine_up
build_start_up_objects
build_the_wheel
install
in_wine "$venv/Scripts/python.exe" -m pytest -q -rfEs "$@"
