# shellcheck shell=bash
# Set-up shared by scripts/run, scripts/test and .ci/run. Source it.
# It writes to standard error only, so that a report on standard output stays clean.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

build_packages=(cmake ninja-build clang-22 lld-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev
  libz3-dev libfmt-dev libmimalloc-dev libgtest-dev libgmock-dev llvm-22-tools python3 git)
# The sysroot is that of manylinux_2_28.
conda_packages=({clangdev,clangxx,llvmdev,lld,lit}'=22.1' 'sysroot_linux-64=2.28' libz3 fmt zlib zstd
  gtest gmock cmake ninja 'python=3.12' git)
conda_headers=(opencl-headers 'intel-sycl-rt=2025.3' cuda-cupti-dev
  cuda-{crt,cudart,driver}-dev_linux-64)
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/hetcheck-toolchain
conda_options=()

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

# missing_packages NAME...: prints those of the Debian packages that are not installed.
missing_packages() {
  local name
  for name; do
    grep -qx installed <<<"$(dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null)" ||
      echo "$name"
  done
}

# try_packages NAME...: installs those of the Debian packages that are missing, if it can.
try_packages() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || return 1
    as_root=(sudo)
  fi
  say "Installing with apt-get: ${missing[*]}"
  # One broken third-party source fails the update, and need not stop the installation.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

install_packages() {
  try_packages "$@" || fail "as root, run: apt-get install $(missing_packages "$@" | xargs)" \
    "(LLVM 22 is in bookworm-security)"
}

conda_client() {
  local name
  for name in micromamba mamba conda "${MAMBA_EXE-}" "${CONDA_EXE-}"; do
    type -P "$name" && return
  done
}

# from_conda_forge PREFIX ARGUMENT...: makes an environment, unless one was made with those arguments.
from_conda_forge() {
  local client stamp=$1/conda-meta/hetcheck-request
  [[ -r $stamp && $(<"$stamp") == "${*:2}" ]] && return
  client=$(conda_client) || fail "micromamba, mamba or conda is needed to install ${*:2}"
  say "Installing from conda-forge in $1: ${*:2}"
  rm -rf "$1"
  "$client" create --yes --quiet --prefix "$1" --override-channels -c conda-forge "${@:2}" >&2 ||
    fail "could not install from conda-forge"
  echo "${*:2}" >"$stamp"
}

# Puts a compiler, LLVM and the APIs' headers from conda-forge in the place of the system's, for this
# shell. The headers have an environment of their own, without the runtimes that they would bring.
use_conda_forge() {
  local headers=$toolchain/headers folder hip=
  from_conda_forge "$toolchain/build" "${conda_packages[@]}"
  from_conda_forge "$headers" --no-deps "${conda_headers[@]}"
  # conda-forge has no headers of HIP. A link gives the system's without the rest of /usr/include.
  for folder in /usr /opt/rocm "${ROCM_PATH:-/opt/rocm}"; do
    [[ -f $folder/include/hip/hip_runtime_api.h ]] || continue
    hip=$headers/include
    ln -sfn "$folder/include/hip" "$hip/hip"
  done
  # Its linker must not take the place of the one that the system's compilers use.
  mkdir -p "$toolchain/path"
  ln -sf "$toolchain"/build/bin/{cmake,ctest,ninja,python3,git,lit} \
    "$toolchain"/build/libexec/llvm/{FileCheck,count,not,split-file} "$toolchain/path"
  export PATH=$toolchain/path:$PATH
  conda_options=(
    -DCMAKE_C_COMPILER="$toolchain/build/bin/clang" -DCMAKE_CXX_COMPILER="$toolchain/build/bin/clang++"
    -DCMAKE_PREFIX_PATH="$toolchain/build" -DLLVM_DIR="$toolchain/build/lib/cmake/llvm"
    # The system's headers and libraries do not go with the compiler's own C library.
    -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF -DCMAKE_IGNORE_PREFIX_PATH='/usr;/usr/local;/'
    -DHETCHECK_{OPENCL,UR}_INCLUDE="$headers/include" -DHETCHECK_HIP_INCLUDE="$hip"
    -DHETCHECK_HIP_LIBRARY=
    -DHETCHECK_{CUDA,CUPTI}_INCLUDE="$(echo "$headers"/targets/*/include)")
}

has_llvm() {
  local config
  for config in llvm-config-22 llvm-config; do
    [[ $("$config" --version 2>/dev/null) == 22.* && -d $("$config" --includedir)/clang ]] && return
  done
}

# Debian's packages if they can be had, else the system's own LLVM 22, else conda-forge's.
# HETCHECK_TOOLCHAIN=system or conda chooses, and a build keeps to what it was started with.
set_up_toolchain() {
  local choice=${HETCHECK_TOOLCHAIN-} cache=$root/build/CMakeCache.txt
  if [[ -z $choice ]] && grep -qsF "$toolchain/build" "$cache"; then choice=conda; fi
  case $choice in
  system) ;;
  conda) use_conda_forge ;;
  '')
    if on_debian_12 && try_packages "${build_packages[@]}"; then return; fi
    if [[ -f $root/build/build.ninja ]] || has_llvm; then return; fi
    if conda_client >/dev/null; then use_conda_forge; fi
    ;;
  *) fail "HETCHECK_TOOLCHAIN is '$choice': choose system or conda" ;;
  esac
}

name_requirements() {
  say "hetcheck needs CMake 3.25, Ninja, Clang and LLVM 22 with their development files, Z3 and fmt;"
  say "its tests also need GoogleTest, lit, FileCheck, Python 3 and Git. Debian calls them:"
  say "  ${build_packages[*]}"
  say "With micromamba, mamba or conda on PATH, this script gets them from conda-forge."
}

# configure [CMAKE-OPTION...]
# shellcheck disable=SC2120
configure() {
  local options=(--preset default)
  # The preset names Debian's compiler. Elsewhere CMake chooses, and a new warning is no error.
  if ((${#conda_options[@]})) || ! command -v clang++-22 >/dev/null; then
    options=(-B build -G Ninja -DCMAKE_BUILD_TYPE=Release "${conda_options[@]}")
  fi
  (cd "$root" && cmake "${options[@]}" "$@" >&2) && return
  name_requirements
  fail "could not configure the build"
}

# build TARGET...: installs what is missing where it can, then brings build/ up to date.
build() {
  set_up_toolchain
  [[ -f $root/build/build.ninja ]] || configure
  ninja -C "$root/build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" "$@" >&2 ||
    fail "the build failed"
}
