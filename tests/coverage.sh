#!/usr/bin/env bash
# Runs the tests, prints how many of the library's lines they cover, and fails under 90%.
# Usage: tests/coverage.sh [CTEST_OPTION...]. Each file's lines are in build-coverage/report/.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=build-coverage
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

cmake -S . -B $folder -DTHRONG_TESTS=ON -DTHRONG_SIMULATIONS=OFF -DTHRONG_INSTALL=OFF \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 --coverage" \
  -DCMAKE_EXE_LINKER_FLAGS=--coverage >/dev/null
cmake --build $folder --parallel "$cores"
find $folder -name '*.gcda' -delete
# These are slow, and the figure should not rest on what random charts happen to reach.
ctest --test-dir $folder --parallel "$cores" --output-on-failure --timeout 600 \
  --exclude-regex 'property|fuzz|fetch' "$@"

# Counters are not atomic, so threads can leave a count that is negative.
mkdir -p $folder/report
status=0
gcovr $folder/src --root . --filter src/ --exclude src/cli/ -j "$cores" \
  --gcov-ignore-parse-errors --fail-under-line 90 --csv $folder/report/files.csv \
  --html-details $folder/report/index.html || status=$?

awk -F, 'NR > 1 {
  split($1, path, "/")
  lines["src/" path[2]] += $2; covered["src/" path[2]] += $3
  lines["total"] += $2; covered["total"] += $3
} END {
  for (name in lines)
    printf "%-14s %5d of %5d lines  %5.1f%%\n", name, covered[name], lines[name],
      100 * covered[name] / lines[name]
}' $folder/report/files.csv | sort
exit $status
