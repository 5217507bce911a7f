#!/usr/bin/env bash
# A project that fetches Throng must get an optimised library and nothing more, and keep its own
# settings. `settings` only configures it; `static` and `shared` also build and run its programs.
# usage: fetch_test.sh settings|static|shared [PART...]
# shellcheck source=tests/package/hosts.sh
source "$(dirname "$0")/hosts.sh"

publish() {
  git init -q -b main "$1"
  cp -r "$root"/{CMakeLists.txt,bench,include,src,tests} "$1"
  git -C "$1" add .
  git -C "$1" -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm "The working tree"
}

check_settings() {
  local commands=$scratch/commands.txt
  grep '"command"' build/compile_commands.json >"$commands"
  grep -q 'src/world/step\.c' "$commands"
  if grep throng-src/src/ "$commands" | grep -v -- ' -O[23] '; then fail "not optimised"; fi
  if grep user/main.c "$commands" | grep -E -- ' -(O|W|f|std|DNDEBUG)'; then fail "flags leak"; fi
  if grep -E 'throng-src/(tests|bench|src/cli)' "$commands"; then fail "more than the library"; fi
  if grep -E '^CMAKE_(BUILD_TYPE|PROJECT_VERSION|INSTALL_LIBDIR)\b.*=.|^(CPACK|MPI|CIVETWEB)_|GVC' \
    build/CMakeCache.txt; then fail "the parent's cache has more than it should"; fi
  "$CMAKE" --install build --prefix "$prefix"
  [[ ! -e $prefix ]] || fail "Throng is installed with its parent"
}

publish "$scratch/throng"
url=-DURL=file://$scratch/throng
case $1 in
settings)
  configure "" "$url" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  check_settings
  ;;
static)
  # A game's own settings, none of which may reach Throng's floats or break its build.
  build_and_run "${parts[*]}" "$url" -DCMAKE_C_FLAGS=-ffast-math -DCMAKE_C_EXTENSIONS=OFF \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  check_exports build
  ;;
shared)
  build_and_run "${parts[*]}" "$url" -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Debug
  check_exports build
  ;;
*) fail "unknown case '$1'" ;;
esac
