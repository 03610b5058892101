#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh [SECONDS] [TARGET]...
# Fuzzes each target for that much CPU time, 300 by default, or for eight times as long on the
# clock if that ends sooner. It needs build/sprq, clang and Pillow.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-300}
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(basename -s .c tests/fuzz/targets/*.c)
cores=$(getconf _NPROCESSORS_ONLN)

mkdir -p build/fuzz/findings
cd build/fuzz
[[ -f Makefile ]] || ../../configure --quiet --disable-shared CC=clang \
    CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' \
    CPPFLAGS='-DSPRQ_ASSERTIONS -fsanitize-coverage-ignorelist=../../tests/fuzz/bulk.txt'
make --silent include/sprq/sprq.h include/sprq/io.h >/dev/null
make --silent -j"$cores" sprq-fuzz >/dev/null
rm -rf seeds
python3 ../../tests/fuzz/seeds.py ../sprq seeds

fuzz() {
    mkdir -p "corpus/$2"
    ulimit -S -t "$1"
    if SPRQ_FUZZ_TARGET=$2 ./sprq-fuzz -timeout=40 -rss_limit_mb=3000 -print_final_stats=1 \
        -max_total_time=$((8 * $1)) -artifact_prefix="findings/$2-" "corpus/$2" "seeds/$2" \
        2>"$2.log"; then
        echo "$2: nothing found in $(awk '/executed_units/ { print $2 }' "$2.log") runs"
    else
        echo "$2: see build/fuzz/$2.log" && false
    fi
}
export -f fuzz
export SPRQ_FUZZ_COURSE=$PWD/seeds/course.base UBSAN_OPTIONS=print_stacktrace=1
[[ ! -d /dev/shm ]] || export TMPDIR=/dev/shm
# One more than the cores, since mod_files mostly waits for the kernel to close its inotify watches.
printf '%s\n' "${targets[@]}" | xargs -n 1 -P $((cores + 1)) bash -c 'fuzz "$@"' fuzz "$seconds"
