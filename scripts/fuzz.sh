#!/usr/bin/env bash
# fuzz.sh BUILD SECONDS [FUZZER...]: runs each fuzzer for that long. Inputs that reach new code are kept for the next
# run in BUILD/fuzz/corpus, and one that fails is left in BUILD/fuzz/findings.
set -euo pipefail
build=$(realpath "$1")
seconds=$2
shift 2
fuzzer=$build/fuzz/bin/fuzzer
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

TARN_FUZZ_SEEDS=$scratch/seeds "$build/bin/fuzz_seeds" >"$scratch/seeds.log" 2>&1 || { cat "$scratch/seeds.log"; exit 1; }

status=0
for name in ${*:-$("$fuzzer")}; do
    mkdir -p "$build/fuzz/corpus/$name" "$build/fuzz/findings" "$scratch/$name"
    log=$build/fuzz/findings/$name.log
    if TARN_FUZZER=$name TARN_FUZZ_SCRATCH=$scratch/$name TARN_LOG=off \
        ASAN_OPTIONS=allow_addr2line=1 UBSAN_OPTIONS=print_stacktrace=1:allow_addr2line=1 \
        "$fuzzer" -max_total_time="$seconds" -max_len=16384 -timeout=10 -rss_limit_mb=2048 \
        -artifact_prefix="$build/fuzz/findings/$name-" "$build/fuzz/corpus/$name" "$scratch/seeds/$name" >"$log" 2>&1; then
        echo "$name: $(tail -n 1 "$log")"
    else
        echo "$name FAILED; see $log"
        status=1
    fi
done
exit $status
