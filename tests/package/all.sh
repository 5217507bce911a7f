#!/usr/bin/env bash
# The ways of building and shipping Throng that each take a build of their own.
# usage: all.sh [fetched] [static] [shared] [bare]
cd "$(dirname "$0")/../.." || exit
# shellcheck source=run
source ./run
parts=(draw inspect mpi)

check_fetched() {
  tests/package/fetch_test.sh static "${parts[@]}"
  tests/package/fetch_test.sh shared "${parts[@]}"
}

# packages FOLDER [CMAKE_OPTION...]
packages() {
  build "$@" -DTHRONG_WERROR=ON
  tests/package/install_test.sh "$PWD/$1" "${parts[@]}"
  tests/package/cpack_test.sh "$PWD/$1" "${parts[@]}"
}

check_static() { packages build-static; }
check_shared() { packages build-shared -DBUILD_SHARED_LIBS=ON; }

# As on a machine with no Graphviz, civetweb, MPI, SDL or Node.js.
check_bare() {
  build_and_test build-bare -DTHRONG_WERROR=ON -DTHRONG_{DRAW,INSPECT,MPI,SIMULATIONS}=OFF -DNODE=OFF
}

install_packages "${build_packages[@]}" "${test_packages[@]}" dpkg-dev file
(($#)) || set -- fetched static shared bare
run_checks "$@"
