#!/usr/bin/env bash
# Checks that aarch64 plays and trains as this machine does, and that its networks use NEON.
# It needs Rust's target aarch64-unknown-linux-gnu, and Debian's qemu-user, gcc-aarch64-linux-gnu
# and libc6-dev-arm64-cross.
set -euo pipefail
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu
built=${CARGO_TARGET_DIR:-target}
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
examples=(--locked --release --examples --workspace --exclude meeplesim-bindings)
cargo build "${examples[@]}"
cargo build "${examples[@]}" --target $target

for source in rust/*/examples/*_fingerprints.rs; do
  name=$(basename "$source" .rs)
  on_arm=$built/$target/release/examples/$name
  here=$("$built/release/examples/$name")
  there=$(qemu-aarch64 -L /usr/aarch64-linux-gnu "$on_arm")
  diff <(echo "$here") <(echo "$there")
  echo "$there"

  # These add a row to the hidden layer, weigh its units, and change a row in training.
  code=$(aarch64-linux-gnu-objdump -d "$on_arm")
  for instruction in 'mla\s+v[0-9]+\.8h' 'smax\s+v[0-9]+\.8h' 'fmul\s+v[0-9]+\.4s'; do
    grep -qE "$instruction" <<<"$code" || { echo "$name has no $instruction" >&2; exit 1; }
  done
done
echo "aarch64 gives the same checksums."
