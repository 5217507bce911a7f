#!/usr/bin/env bash
# Programs outside the checkout must build on the installed package, by both routes.
# usage: install_test.sh BUILD [PART...]
# shellcheck source=tests/package/hosts.sh
source "$(dirname "$0")/hosts.sh"

has_only_what_was_built() {
  local part built
  for part in draw inspect mpi; do
    built=0
    if [[ " ${parts[*]} " == *" $part "* ]]; then built=3; fi
    (($(find "$prefix" -name "$part.h" -o -name "throng-$part.*" | wc -l) == built)) ||
      fail "the header, the .pc and the .cmake of $part must come with its library"
  done
  if pkg-config --static --libs throng | grep -E 'gvc|civetweb|mpi'; then fail "throng.pc"; fi
  if configure sound 2>errors.txt; then fail "a component that does not exist was found"; fi
  grep -q 'Cannot use throng::sound' errors.txt
}

headers_stand_alone() {
  local flags libs header
  read -ra flags <<<"-Wall -Wextra -pedantic -Werror -DOMPI_SKIP_MPICXX \
    $(pkg-config --cflags throng "${parts[@]/#/throng-}")"
  for header in "$prefix"/include/throng/*.h; do
    echo "#include <throng/${header##*/}>" >"alone_${header##*/}.c"
  done
  "$CC" -std=c11 "${flags[@]}" -fsyntax-only alone_*.c
  "${CXX:-c++}" -std=c++17 "${flags[@]}" -fsyntax-only -x c++ alone_*.c
  read -ra libs <<<"$CFLAGS $(pkg-config --libs throng)"
  "${CXX:-c++}" -std=c++17 "${flags[@]}" builder.cpp -o builder "${libs[@]}"
  ./builder
}

man_page_has_all_of_the_help() {
  local page command line
  page=$(find "$prefix" -name throng.1)
  mandoc -T lint -W warning "$page"
  mandoc -T ascii -O width=200 "$page" | sed 's/.\x08//g' | tr -s ' \t\n' ' ' >page.txt
  for command in $("$prefix/bin/throng" --help | sed -nE 's/^  ([a-z]+) .*/\1/p'); do
    "$prefix/bin/throng" "$command" --help | sed -E 's/^usage://; /^options:$/d; s/  +/ /g' >help.txt
    while read -r line; do grep -qF -- "$line" page.txt || fail "the man page lacks: $line"; done <help.txt
  done
  grep -qF 'throng run CHART' page.txt
}

install_build "$1"
try_prefix
has_only_what_was_built
headers_stand_alone
man_page_has_all_of_the_help
