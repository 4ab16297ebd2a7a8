#!/bin/sh
# Builds a stand-in runtime and userNUMBER.so, which is linked with it, in the current folder.
# Its symbols have no version unless one is given.
#   build.sh cuda|hip|opencl NUMBER SONAME [VERSION]
set -eu
sources=$(dirname "$0")
api=$1 number=$2 soname=$3
echo "${4:-} { global: *; };" > "$soname.map"
cc -O2 -shared -fPIC -fsemantic-interposition "-DAPI_$api" "-DNUMBER=$number" "$sources/Runtime.c" \
  -Wl,--no-as-needed "-Wl,-soname,$soname" "-Wl,--version-script=$soname.map" -o "$soname"
cc -O2 -shared -fPIC "-DAPI_$api" "$sources/User.c" "./$soname" "-Wl,-soname,user$number.so" \
  -Xlinker -rpath -Xlinker "$PWD" -o "user$number.so"
