# Makes a target's standard library available: rustup's if it can be had, or else one built from source.

# Prints the folder with the standard library's source.
library_source() {
  local inner=lib/rustlib/src/rust/library own
  own=$(rustc --print sysroot)/$inner
  if [ -d "$own" ] || try_rustup component add rust-src; then
    echo "$own"
  else
    once "$toolchain_scratch/source" conda_forge "$toolchain_scratch/source" "rust-src=$rust_release"
    echo "$toolchain_scratch/source/$inner"
  fi
}

# Builds once what rustup would have downloaded, so that the real builds need no unstable flag.
build_sysroot() {
  local target=$1 crates=core,alloc panic=abort level=3 source empty
  if [[ $target == *-linux-* ]]; then crates=std,test panic=unwind level=1; fi
  source=$(library_source)
  empty=$(mktemp -d)
  echo '#![no_std]' >"$empty/lib.rs"
  printf '%s\n' '[package]' 'name = "empty"' 'edition = "2024"' '[lib]' 'path = "lib.rs"' \
    '[profile.release]' "opt-level = $level" "panic = \"$panic\"" >"$empty/Cargo.toml"
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source RUSTFLAGS=-Cembed-bitcode=yes \
    cargo build -q --release --manifest-path "$empty/Cargo.toml" --target-dir "$empty/target" \
    --target "$target" -Zbuild-std="$crates"
  local libraries=$toolchain_scratch/sysroot/lib/rustlib/$target/lib
  rm -rf "$libraries" "$empty/target/$target"/release/deps/libempty-*
  mkdir -p "$libraries"
  cp "$empty/target/$target"/release/deps/*.rlib "$libraries"
  rm -r "$empty"
}

# target_setting TARGET NAME VALUE: as `target.TARGET.NAME` in Cargo's configuration.
target_setting() {
  local variable=CARGO_TARGET_${1//[-.]/_}_$2
  export "${variable^^}=$3"
}

# use_target TARGET [RUSTC-FLAG...]: after this, `cargo build --target TARGET` works.
use_target() {
  local target=$1
  shift
  local flags=("$@")
  if [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ]; then
    :
  elif [[ $target == thumbv4t-* || $target == msp430-* ]] || ! try_rustup target add "$target"; then
    once "$toolchain_scratch/$target" build_sysroot "$target"
    flags+=("--sysroot=$toolchain_scratch/sysroot")
  fi
  target_setting "$target" RUSTFLAGS "${flags[*]}"
}
