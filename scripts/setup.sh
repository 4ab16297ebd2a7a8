# shellcheck shell=bash
# Set-up shared by scripts/run, scripts/test and .ci/run. Source it.
# It writes to standard error only, so that a report on standard output stays clean.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

build_packages=(cmake ninja-build clang-22 lld-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev
  libz3-dev libfmt-dev libgtest-dev libgmock-dev llvm-22-tools python3 git)

say() { printf '%s\n' "$*" >&2; }

# Exits with 2, because 1 is hetcheck's status for findings.
fail() {
  say "error: $*"
  exit 2
}

on_debian_12() {
  # shellcheck source=/dev/null
  [[ -r /etc/os-release && $(. /etc/os-release && echo "${ID-} ${VERSION_ID-}") == "debian 12" ]]
}

# install_packages NAME...: installs those of the Debian packages that are missing.
install_packages() {
  local name missing=() as_root=()
  for name; do
    grep -qx installed <<<"$(dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null)" ||
      missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing with apt-get: ${missing[*]}"
  # One broken third-party source fails the update, and need not stop the installation.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    fail "could not install ${missing[*]} (LLVM 22 is in bookworm-security)"
}

name_requirements() {
  say "hetcheck needs CMake 3.25, Ninja, Clang and LLVM 22 with their development files, Z3 and fmt;"
  say "its tests also need GoogleTest, lit, FileCheck, Python 3 and Git. Debian calls them:"
  say "  ${build_packages[*]}"
}

# configure [CMAKE-OPTION...]
# shellcheck disable=SC2120
configure() {
  local options=(--preset default)
  # The preset names Debian's compiler. Elsewhere CMake chooses, and a new warning is no error.
  command -v clang++-22 >/dev/null || options=(-B build -G Ninja -DCMAKE_BUILD_TYPE=Release)
  (cd "$root" && cmake "${options[@]}" "$@" >&2) && return
  name_requirements
  fail "could not configure the build"
}

# build TARGET...: installs what is missing where it can, then brings build/ up to date.
build() {
  if on_debian_12; then install_packages "${build_packages[@]}"; fi
  [[ -f $root/build/build.ninja ]] || configure
  ninja -C "$root/build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" "$@" >&2 ||
    fail "the build failed"
}
