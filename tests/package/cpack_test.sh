#!/usr/bin/env bash
# Programs must build on what CPack packs, and a .deb must name the packages that it needs.
# usage: cpack_test.sh BUILD [PART...]
# shellcheck source=tests/package/hosts.sh
source "$(dirname "$0")/hosts.sh"

pack() { "${CPACK:-cpack}" --config "$1/CPackConfig.cmake" -G "$2" -B "$scratch/packed"; }

pack "$1" TGZ
mkdir "$prefix"
tar -xzf "$scratch"/packed/throng-*.tar.gz -C "$prefix" --strip-components 1
use_prefix
try_prefix

pack "$1" DEB
dpkg-deb --extract "$scratch"/packed/throng_*.deb "$scratch/debian"
prefix=$scratch/debian/usr
use_prefix
try_prefix
depends=$(dpkg-deb --field "$scratch"/packed/throng_*.deb Depends)
for package in libc6 libedit2 libexpat1 libexpat1-dev libjansson4 libjansson-dev; do
  [[ " $depends," == *" $package"[\ ,]* ]] || fail "the .deb needs $package, and names $depends"
done
