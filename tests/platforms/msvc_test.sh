#!/usr/bin/env bash
# What MSVC would see of the main library must use no header, keyword or function that it lacks.
# The build's -Wpedantic and -Wvla find the extensions of syntax.
# usage: msvc_test.sh COMPILER, from the root of the repository
set -euo pipefail
headers=$(mktemp -d)
trap 'rm -rf "$headers"' EXIT

# Empty stand-ins for the standard headers, those of Windows, and those of the libraries.
mkdir "$headers/sys"
touch "$headers"/{assert,ctype,errno,fenv,float,inttypes,limits,locale,math,setjmp,stdalign}.h \
  "$headers"/{stdarg,stdatomic,stdbool,stddef,stdint,stdio,stdlib,string,time}.h \
  "$headers"/{fcntl,intrin,io,malloc,process,sys/stat,windows,xmmintrin}.h \
  "$headers"/{expat,iconv,jansson,xxhash}.h

lacking='__(builtin\w*|atomic\w*|attribute__|asm__|int128|typeof__|auto_type)|asm|typeof|_Complex'
lacking+='|ssize_t|max_align_t|PATH_MAX|S_IS\w+|M_PI|aligned_alloc|posix_memalign|alloca|memmem'
lacking+='|strn?casecmp|strn?dup|strtok_r|strsep|strchrnul|stpcpy|v?asprintf|realpath|qsort_r'
lacking+='|getline|fmemopen|open_memstream|(new|use)locale|clock_gettime'

find src/{base,chart,formats,lanes,snapshot,step,world} -name '*.c' -print0 |
  xargs -0 "$1" -E -P -std=c11 -undef -U__GNUC__ -U__clang__ -nostdinc -I"$headers" -Iinclude -Isrc \
    -D_MSC_VER=1935 -D_WIN32 -D_M_X64 '-DXXHASH_H=<xxhash.h>' |
  sed -E "s/'(\\\\.|[^'\\\\])'|\"(\\\\.|[^\"\\\\])*\"//g" | sort -u >"$headers/seen.c"
grep -q MoveFileExW "$headers/seen.c"
if grep -wE "$lacking" "$headers/seen.c"; then exit 1; fi
