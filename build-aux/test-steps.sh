# shellcheck shell=bash
# The steps of ./run test. They run side by side on a finished build, so no two make one target.

# The Debian packages that a step alone needs.
packages_of() {
    case $1 in
    neon) on_arm || echo qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross ;;
    s390x) echo qemu-user gcc-s390x-linux-gnu libc6-dev-s390x-cross ;;
    windows) echo gcc-mingw-w64-x86-64-win32 wine wine64 ;;
    wasm) echo emscripten nodejs ;;
    debian13) echo debootstrap ;;
    esac
}

needs_test_programs() {
    [[ $1 == python || $1 == install || $1 == slow || $1 == lint ]]
}

on_arm() {
    [[ $(uname -m) == aarch64 || $(uname -m) == arm64 ]]
}

test_c() {
    make_in build test-core test-io header-tests
    build/test-core
    build/test-io
    local program
    for program in build/test-header-*; do
        "$program"
    done
}

# These take half of pytest's time, so they have a process of their own.
install_tests=(tests/install tests/python/test_install.py tests/lua/test_rock.py)

test_python() {
    pytest -m 'not slow' "${install_tests[@]/#/--ignore=}"
}

test_install() {
    pytest -m 'not slow' "${install_tests[@]}"
}

test_slow() {
    pytest -m slow
}

# sanitize FOLDER [OPTION]...
sanitize() {
    configure_in "$@" --disable-shared CPPFLAGS=-DSPRQ_ASSERTIONS \
        CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'
    make_in "$1" include/sprq/sprq.h include/sprq/io.h
    make_in "$1" test-core test-io
    "$1/test-core"
    "$1/test-io"
}

# A machine without AVX-512 emulates it, so that it is tested everywhere.
test_sanitized() {
    local options=()
    grep -qs avx512vbmi /proc/cpuinfo || options=(--enable-emulated-tiers)
    sanitize build/sanitized "${options[@]}"
}

test_emulated() {
    sanitize build/emulated --enable-emulated-tiers
}

# What the next Debian will refuse, deprecate or do differently shows here first.
# shellcheck disable=SC2154 # ./run sets io_packages
test_newest() {
    if build-aux/newest-libraries.sh build/newest "${io_packages[@]}"; then
        make -s --no-print-directory -C build check-newest
    else
        echo "1 skipped: the libraries of Debian unstable are out of reach"
    fi
}

test_lint() {
    nice build-aux/lint
}

test_analyse() {
    local sources
    mapfile -t sources < <(find lib tools -name '*.c')
    ANALYSER_STEPS=225000 nice build-aux/lint "${sources[@]}"
}

# cross_check PROGRAM COMPILER RUNNER [TIER]: fails too if the best tier there is not TIER.
cross_check() {
    make_in build "test-cross-$1" CROSS_CC="$2"
    "$3" "build/test-cross-$1" | awk -v tier="best tier: $4" '1; $0 ~ tier { ok = 1 } END { exit !ok }'
}

test_neon() {
    on_arm || cross_check aarch64 'aarch64-linux-gnu-gcc -static' qemu-aarch64 neon
}

test_s390x() {
    cross_check s390x 's390x-linux-gnu-gcc -static' qemu-s390x
}

test_windows() {
    WINEPREFIX=$PWD/build/wine WINEDEBUG=-all cross_check windows.exe x86_64-w64-mingw32-gcc wine
    configure_in build/windows --host=x86_64-w64-mingw32 --disable-io CFLAGS='-O0 -Werror'
    make_in build/windows
    ls build/windows/.libs/libsprq-*.dll
}

# The host's headers come last, for SIMDe alone.
test_wasm() {
    CROSS_LDFLAGS='-sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME' \
        cross_check wasm.js 'emcc -msimd128 -DSPRQ_USE_SIMDE -idirafter /usr/include' node simde
}

test_dist() {
    make -C build -j2 distcheck DISTCHECK_CONFIGURE_FLAGS='CFLAGS=-O0 --disable-static'
}

test_debian13() {
    local sudo=() copy=$PWD/build/debian13-sources
    ((EUID == 0)) || sudo=(sudo)
    make_in build distdir distdir="$copy"
    # As in a checkout, so that Debian 13's own Autotools run.
    rm -r "$copy"/{configure,aclocal.m4,Makefile.in,build-aux/{autotools,m4}}
    "${sudo[@]}" build-aux/in-debian.sh trixie build/debian13 "$copy"
}
