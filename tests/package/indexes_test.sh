#!/usr/bin/env bash
# The API reference must name all that the headers declare and nothing else, and the index of
# examples must link to each of them.
# usage: indexes_test.sh, from the root of the repository
set -euo pipefail

# Every function, type, constant and macro, less the headers' own plumbing.
names_in() {
  grep -ohE '\b(throng|THRONG)_\w*[[:alnum:]]\b' "$@" |
    grep -vxE 'THRONG_(\w+_H|API|EXPORTING|LINKAGE)|throng_stepper' | sort -u
}

examples() { (cd docs && printf '%s\n' examples/*.c | sort); }
links() { grep -oE 'examples/\w+\.c\b' "$@" | sort -u; }

diff -U0 --label include/throng <(names_in include/throng/*.h) \
  --label docs/api.md <(names_in docs/api.md)
diff -U0 --label docs/examples <(examples) --label docs/examples.md <(links docs/examples.md)
