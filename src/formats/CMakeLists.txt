if(THRONG_SNAPSHOTS OR THRONG_SCXML)
  target_sources(throng PRIVATE disk_posix.c disk_read.c disk_windows.c)
endif()

if(THRONG_SNAPSHOTS)
  target_sources(throng PRIVATE disk_replace.c snapshot_file.c)
endif()

if(THRONG_SCXML)
  target_sources(throng PRIVATE
    encoding.c
    file.c
    includes.c
    json.c
    load.c
    paths.c
    report.c
    scxml_actions.c
    scxml_check.c
    scxml_data.c
    scxml_parts.c
    scxml_schema.c
    scxml_states.c
    xml.c
    xml_limits.c
    xml_tree.c)
  find_package(EXPAT REQUIRED)
  find_package(Iconv REQUIRED)
  target_link_libraries(throng PRIVATE EXPAT::EXPAT Iconv::Iconv)
endif()

if(THRONG_XSTATE)
  add_subdirectory(xstate)
endif()

target_sources(throng PRIVATE text.c utf8.c)
add_subdirectory(dot)
add_subdirectory(export)
