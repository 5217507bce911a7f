#!/usr/bin/env bash
# The golden hash and the files on other platforms, under QEMU and Wine, from an x86-64 machine.
# WINDOWS_PREFIX may name a folder with expat and libiconv for Windows, to run the SCXML reader too.
# usage: all.sh [aarch64] [old_x86] [windows_static] [windows_dll]
cd "$(dirname "$0")/../.." || exit
# shellcheck source=run
source ./run

# reaches_the_hash "ISA..." COMMAND...: on those instruction sets, and no others.
reaches_the_hash() {
  local output used
  output=$("${@:2}") || { echo "$output" && return 1; }
  echo "$output"
  used=$(awk -F '[ ,]' '{ print $2 }' <<<"$output" | uniq | xargs)
  [[ $used == "$1" ]] || { echo "It ran on $used, not on $1" >&2 && return 1; }
}

check_aarch64() {
  install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
  build_only "golden_test property_test" build-aarch64 -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
  local qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
  reaches_the_hash "scalar neon" "${qemu[@]}" build-aarch64/tests/determinism/golden_test
  THRONG_SEEDS=200 "${qemu[@]}" build-aarch64/tests/property/property_test
}

# One build must run on a CPU with no AVX or even POPCNT, and on one with AVX2 but no AVX-512.
check_old_x86() {
  install_packages qemu-user
  build_only golden_test build-x86
  reaches_the_hash scalar qemu-x86_64 -cpu qemu64 build-x86/tests/determinism/golden_test
  reaches_the_hash "scalar avx2" qemu-x86_64 -cpu max,-avx512f build-x86/tests/determinism/golden_test
}

# The tests' own threads are winpthreads, from mingw's folder. on_windows FOLDER [CMAKE_OPTION...]
on_windows() {
  install_packages gcc-mingw-w64-x86-64-win32 wine wine64
  local reader=()
  [[ -z ${WINDOWS_PREFIX-} ]] || reader=(-DTHRONG_SCXML=ON -DCMAKE_PREFIX_PATH="$WINDOWS_PREFIX")
  build_only "golden_test paths_test" "$@" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-win32 -DTHRONG_XSTATE=OFF "${reader[@]}"
  local -x WINEPREFIX=$PWD/build-wine WINEDEBUG=-all LC_ALL=C.UTF-8 \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' \
    WINEPATH="$PWD/$1/src;/usr/x86_64-w64-mingw32/lib${WINDOWS_PREFIX:+;$WINDOWS_PREFIX/bin}"
  wine "$1/tests/determinism/golden_test.exe"
  (cd "$1/tests/platforms" && wine paths_test.exe)
  wineserver --wait
}

check_windows_static() {
  on_windows build-windows
  local library=build-windows/src/libthrong.a
  if x86_64-w64-mingw32-nm -gj "$library" | grep -E '^tg_|pthread'; then return 1; fi
}

check_windows_dll() {
  on_windows build-windows-dll -DBUILD_SHARED_LIBS=ON
  local about
  about=$(x86_64-w64-mingw32-objdump -p build-windows-dll/src/libthrong.dll)
  if grep -E 'DLL Name: lib(winpthread|gcc)' <<<"$about"; then return 1; fi
  if sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/p' <<<"$about" | grep -P '^\t\[ *\d+\] (?!throng_)'; then
    return 1
  fi
}

install_packages "${build_packages[@]}" "${test_packages[@]}"
(($#)) || set -- aarch64 old_x86 windows_static windows_dll
run_checks "$@"
