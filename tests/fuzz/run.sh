#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh records|moves|snapshots CORPUS [libFuzzer flags]
# It builds cardrules with coverage counters in an environment of its own, and fuzzes that.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
build=$root/target/fuzz
python=$build/venv/bin/python

flags="-Cdebug-assertions -Cpasses=sancov-module"
for counter in level=4 inline-8bit-counters pc-table trace-compares; do
    flags+=" -Cllvm-args=-sanitizer-coverage-$counter"
done

python3 -m venv "$build/venv"
"$python" -m pip install --quiet --upgrade pip
# Naming the target keeps the flags away from build scripts, which could not link with them.
RUSTFLAGS=$flags CARGO_TARGET_DIR=$build CARGO_BUILD_TARGET=$(rustc --print host-tuple) \
    "$python" -m pip install --quiet "$root" --group "$root/pyproject.toml:fuzz"

libfuzzer=$("$python" -c "import atheris; print(atheris.path())")/ubsan_with_fuzzer.so
LD_PRELOAD=$libfuzzer PYTHONPATH=$root/tests \
    "$python" -m fuzz.read "$@" -dict="$root/tests/fuzz/words.dict"
