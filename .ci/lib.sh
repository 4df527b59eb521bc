# Sourced by every step. Tools go into a scratch folder outside the checkout, and are reused from it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=${SEEDROLL_SCRATCH:-${XDG_CACHE_HOME:-$HOME/.cache}/seedroll-ci}
rust_release=$(rustc -V | cut -d' ' -f2)
toolchain_scratch=$scratch/rust-$rust_release
debian=$scratch/debian
# One folder for all the side packages, so that they share what they have in common.
side_target=$root/target/ci
mkdir -p "$toolchain_scratch" "$debian" "$side_target"
cd "$root"

export PATH=$PATH:$scratch/bin:$debian/usr/bin
export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$debian/usr/lib/x86_64-linux-gnu:$debian/lib/x86_64-linux-gnu

fail() {
  echo "error: $*" >&2
  exit 1
}

# once PATH COMMAND...: runs the command unless it has succeeded before. Steps may run side by side.
once() {
  local stamp=$1
  shift
  (
    flock 9
    if [ ! -e "$stamp.done" ]; then
      "$@" >&2
      touch "$stamp.done"
    fi
  ) 9>"$stamp.lock"
}

# Unpacked rather than installed, since Debian's QEMU conflicts with packages a machine may need.
unpack_debian() {
  command -v apt-get >/dev/null || fail "install these, or run on Debian: $*"
  apt-get update -qq
  local downloads packages archive
  downloads=$(mktemp -d)
  chmod 777 "$downloads"
  packages=$(apt-get -s install --no-install-recommends "$@" | awk '/^Inst/ { print $2 }')
  (cd "$downloads" && apt-get download -qq $packages)
  for archive in "$downloads"/*.deb; do dpkg -x "$archive" "$debian"; done
  rm -r "$downloads"
}

# need PROGRAM DEBIAN-PACKAGE...
need() {
  local program=$1
  shift
  (
    flock 9
    command -v "$program" >/dev/null || unpack_debian "$@" >&2
  ) 9>"$debian.lock"
}

# conda_forge FOLDER PACKAGE...
conda_forge() {
  local folder=$1
  shift
  command -v micromamba >/dev/null ||
    fail "rustup cannot supply $*, and micromamba, which would get it from conda-forge, is not installed"
  rm -rf "$folder"
  micromamba create -q -y -p "$folder" -c conda-forge --no-deps "$@" >/dev/null
}

# try_rustup ARGUMENT...: after one failure, later calls go straight to the other route.
try_rustup() {
  command -v rustup >/dev/null && [ ! -e "$toolchain_scratch/no-rustup" ] || return 1
  RUSTUP_MAX_RETRIES=0 RUSTUP_DOWNLOAD_TIMEOUT=10 timeout 300 rustup "$@" >/dev/null 2>&1 && return
  touch "$toolchain_scratch/no-rustup"
  return 1
}

# need_cargo_tool CRATE VERSION: unoptimised, since these only start other programs.
need_cargo_tool() {
  command -v "$1" >/dev/null ||
    once "$scratch/$1" env CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off \
      cargo install -q --locked --root "$scratch" "$1@$2"
}

source "$root/.ci/targets.sh"
