#!/usr/bin/env bash
# usage: tests/fuzz/run.sh [SECONDS] [TARGET...]
# Builds the fuzzers in build-fuzz. With no SECONDS, gives each a short run that is the same every
# time. With SECONDS, fuzzes each for that long, and keeps what it learns for the next time.
# build-fuzz/TARGET FILE repeats a failure.
set -euo pipefail
cd "$(dirname "$0")/../.."

declare -A short_runs=([api]=1500 [expression]=3000 [script]=1000 [scxml]=2000 [snapshot]=3000
  [xstate]=2000)
folder=build-fuzz
seconds=
if [[ ${1-} =~ ^[0-9]+$ ]]; then
  seconds=$1
  shift
fi
(($#)) || set -- "${!short_runs[@]}"

# gather_seeds TARGET FOLDER
gather_seeds() {
  local files=() file
  case $1 in
  api) gzip --no-name <tests/snapshot/version1/run.throng | split --bytes 200 - "$2/" ;; # any noise
  expression) split --lines 1 tests/fuzz/seeds/expressions.txt "$2/" ;;
  script) files=(tests/fuzz/seeds/*.script tests/cli/*/*.script) ;;
  scxml) mapfile -t files < <(find bench docs tests -name '*.scxml') ;;
  snapshot) files=(tests/snapshot/version1/*.throng) ;;
  xstate) files=(tests/fuzz/seeds/*.json tests/xstate/*.json) ;;
  esac
  for file in "${files[@]}"; do cp "$file" "$2/${file//\//-}"; done
}

fuzz() {
  local target=$1 seeds=$folder/seeds/$1 corpus=$folder/corpus/$1 log=$folder/$1.log
  local options=(-dict="tests/fuzz/words/$target.dict" -artifact_prefix="$folder/$target-"
    -timeout=20 -mutate_depth=2 -print_funcs=0)
  [[ $target != api ]] || options+=(-max_len=600)
  [[ $target != script ]] || options+=(-close_fd_mask=3)
  rm -rf "$seeds"
  mkdir -p "$seeds" "$corpus"
  gather_seeds "$target" "$seeds"
  if [[ $seconds ]]; then
    options+=(-max_total_time="$seconds" "$corpus")
  else
    options+=(-seed=1 -runs="${short_runs[$target]}" -reload=0 -use_cmp=0)
  fi
  if ! "$folder/$target" "${options[@]}" "$seeds" &>"$log"; then
    tail -n 60 "$log"
    return 1
  fi
  echo "$target: $(grep DONE "$log")"
}

cmake -S tests/fuzz -B "$folder" -DCMAKE_C_COMPILER=clang --log-level=WARNING \
  -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF >/dev/null
cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$@"

export UBSAN_OPTIONS=print_stacktrace=1
for target; do fuzz "$target"; done
