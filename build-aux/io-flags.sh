#!/bin/sh
# io-flags.sh --cflags|--libs: prints libsprq-io's flags for the Python package and the rock, or
# nothing if any of its libraries is missing. giflib may have no file for pkg-config.
# shellcheck disable=SC2086
set -eu
packages=$(cat "$(dirname "$0")/io-packages.txt")
{
    flags=$(${PKG_CONFIG:-pkg-config} --cflags $packages)
    echo '#include <gif_lib.h>' | ${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} $flags -E - >/dev/null
    [ "$1" = --cflags ] || flags="$(${PKG_CONFIG:-pkg-config} --libs $packages) -lgif -lm"
} 2>/dev/null
# iconv is in libc, except on macOS and in conda's toolchain.
if [ "$1" = --libs ] && echo '#include <iconv.h>' | ${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} -E -dM - | grep -q _LIBICONV_VERSION; then
    flags="$flags -liconv"
fi
echo "$flags"
