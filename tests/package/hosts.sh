# shellcheck shell=bash
# Builds and runs the programs of tests/package/user, outside the checkout. `parts` names the
# optional libraries to expect: the script's arguments after the first.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
parts=("${@:2}")
root=$(cd "$(dirname "$0")/../.." && pwd)
cp -r "$root/tests/package/user" "$scratch"
cd "$scratch/user" || exit

# Open MPI stays on this machine, with a temporary folder that no other run can remove. It and
# Graphviz leak by themselves.
export OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo \
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=self TMPDIR=$scratch ASAN_OPTIONS=detect_leaks=0

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# configure "PART..." [CMAKE_OPTION...]
configure() { "$CMAKE" -S . -B build --log-level=WARNING -DPARTS="${1// /;}" "${@:2}"; }

# build_and_run "PART..." [CMAKE_OPTION...]
build_and_run() {
  configure "$@"
  "$CMAKE" --build build --parallel 2
  local program
  for program in main $1; do env -u LD_LIBRARY_PATH "build/$program" || fail "$program.c"; done
}

by_pkg_config() {
  compile main.c host
  ./host || fail "main.c, by pkg-config"
  local part
  for part in "${parts[@]}"; do
    compile "$part.c" host "throng-$part"
    ./host || fail "$part.c, by pkg-config"
  done
}

by_find_package() {
  rm -rf build
  build_and_run "" -DCMAKE_PREFIX_PATH="$prefix"
  build_and_run "${parts[*]}"
}

# The libraries in a folder must define names of the API, and no others.
check_exports() {
  local names
  names=$(find "$1" -type f \( -name 'libthrong*.a' -exec nm -gj --defined-only {} + \
    -o -name 'libthrong*.so*' -exec nm -Dj --defined-only {} + \))
  grep -qx throng_step <<<"$names" || fail "throng_step is not exported"
  if grep -vE '^throng_|:$|^$' <<<"$names"; then fail "those names are exported"; fi
}

try_prefix() {
  by_pkg_config
  by_find_package
  [[ $CFLAGS == *-fsanitize* ]] || check_exports "$prefix"
  env -u LD_LIBRARY_PATH "$prefix/bin/throng" check door.scxml
}
