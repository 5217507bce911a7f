#!/usr/bin/env bash
# usage: outbreak_test.sh MPIRUN THRONG_OUTBREAK
set -euo pipefail
mpirun=$1 outbreak=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export TMPDIR=$folder # runs of Open MPI that share one can remove it under each other

on() { "$mpirun" -n "$1" "$outbreak" "${@:2}" </dev/null; }

echo "The curve and the hash are the same on any number of ranks"
"$outbreak" --agents 50000 --ticks 120 >alone.csv
grep -qxE 'hash [0-9a-f]{16}' <(tail -1 alone.csv)
awk -F, 'NR == 121 { exit !($1 == 30 && $2 + $3 + $4 + $5 == 50000 && $5 > 1000) }' alone.csv
on 2 --agents 50000 --ticks 120 --threads 2 | diff alone.csv -
on 3 --agents 50000 --ticks 120 | diff alone.csv -

echo "And across a checkpoint from 2 ranks to 3"
on 2 --agents 50000 --ticks 90 --save two >/dev/null
on 3 --load two --ticks 30 | tail -n 31 | diff <(tail -n 31 alone.csv) -

echo "A crash while writing leaves the last checkpoint whole"
"$outbreak" --agents 200000 --ticks 100000 --every 1 --save killed >/dev/null &
writer=$!
until [[ -s killed && -s killed.part ]] && kill -STOP $writer && sleep 0.1 && [[ -s killed.part ]]; do
  kill -CONT $writer
done
kill -KILL $writer
wait $writer || true
on 2 --load killed --ticks 1 >resumed.csv
ticks=$(awk -F, 'NR == 2 { print 4 * $1 }' resumed.csv)
"$outbreak" --agents 200000 --ticks "$ticks" | tail -2 | diff - <(tail -2 resumed.csv)

echo "An error ends all ranks with its message"
if on 2 --load missing 2>errors; then exit 1; fi
grep -q '^rank 0: error: missing: ' errors
