target_sources(throng PRIVATE
  actions.c
  actors.c
  callees.c
  chart.c
  context.c
  delays.c
  document.c
  domains.c
  events.c
  finals.c
  guards.c
  names.c
  shields.c
  starts.c
  states.c
  transitions.c
  values.c
  version4.c)
target_compile_definitions(throng PRIVATE THRONG_HAS_XSTATE)
find_package(PkgConfig REQUIRED)
pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)
target_link_libraries(throng PRIVATE PkgConfig::THRONG_JANSSON)
