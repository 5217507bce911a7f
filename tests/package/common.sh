# shellcheck shell=bash
# Installs a build into a scratch folder, as a user would. CTest sets CC, CFLAGS and CMAKE.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix
: "${CC:=cc}" "${CFLAGS:=}" "${CMAKE:=cmake}"

# It is moved, so that nothing can depend on where it was put.
install_build() {
  "$CMAKE" --install "$1" --prefix "$scratch/first" >/dev/null
  mv "$scratch/first" "$prefix"
  use_prefix
}

use_prefix() {
  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name throng.pc)")
  LD_LIBRARY_PATH=$(dirname "$PKG_CONFIG_PATH")
  export PKG_CONFIG_PATH LD_LIBRARY_PATH
}

# compile SOURCE PROGRAM [PACKAGE]
compile() {
  local flags
  read -ra flags <<<"$CFLAGS $(pkg-config --cflags --libs "${3:-throng}")"
  "$CC" -std=c11 -Wall -Werror "$1" -o "$2" "${flags[@]}"
}

# The output that an example's last comment promises.
promised_by() { sed '1,/^\/\* Output:$/d; /^\*\/$/,$d' "$1"; }
