#!/usr/bin/env bash
# Generated headers must compile as C11 and C++17 with no warning, whatever their names are.
# usage: headers_test.sh THRONG, from the root of the repository
set -euo pipefail
throng=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

compile() {
  local strict=(-Wall -Wextra -pedantic -Werror -fsyntax-only -Iinclude "$1")
  "${CC:-cc}" -std=c11 "${strict[@]}" && "${CXX:-c++}" -std=c++17 -x c++ "${strict[@]}"
}

include_system_headers() {
  echo '#ifndef _GNU_SOURCE'
  echo '#define _GNU_SOURCE'
  echo '#endif'
  printf '#include <%s.h>\n' assert complex ctype errno fenv float inttypes iso646 limits locale \
    math setjmp signal stdalign stdarg stdbool stddef stdio stdlib string time wchar wctype \
    dirent fcntl libgen netdb pthread sys/stat unistd
}

# Each name is a field, since those alone get no prefix.
chart_of_fields() {
  echo '<scxml xmlns:t="urn:throng"><state/>'
  xargs -n 50 | while read -ra names; do
    echo "<t:event name='${names[0]}'>"
    printf '<t:field name="%s" type="i32"/>\n' "${names[@]}"
    echo '</t:event>'
  done
  echo '</scxml>'
}

system_macros() {
  include_system_headers | "${CC:-cc}" -std=gnu11 -dM -E - | awk '$2 !~ /\(/ { print $2 }'
}

keywords='auto case char16_t class co_await constexpr decltype default delete friend int namespace
  new operator register requires restrict template this typename typeof union virtual'

{ system_macros && echo "$keywords"; } | chart_of_fields >"$scratch/macros.scxml"
include_system_headers >"$scratch/all.c"
count=0
for chart in "$scratch/macros.scxml" tests/export/odd_names.scxml bench/unit.scxml \
  bench/crowd/person.scxml bench/rts/archer.scxml; do
  prefix=chart$((++count))
  "$throng" header "$chart" --prefix "$prefix" --output "$scratch/$prefix.h"
  echo "#include \"$prefix.h\"" >>"$scratch/all.c"
done
compile "$scratch/all.c"

echo 'int typo = CHART3_STATE_Idel;' >>"$scratch/all.c"
if compile "$scratch/all.c" 2>"$scratch/errors.txt"; then exit 1; fi
grep -q CHART3_STATE_Idel "$scratch/errors.txt"
