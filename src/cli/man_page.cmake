# Writes throng.1: throng.1.in, with a section for each command that `THRONG --help` lists.
cmake_minimum_required(VERSION 3.21)

function(ask_for_help result)
  execute_process(COMMAND ${THRONG} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${help}" PARENT_SCOPE)
endfunction()

function(rewrite pattern replacement)
  string(REGEX REPLACE "${pattern}" "${replacement}" text "${text}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

function(append_section command)
  ask_for_help(text ${command})
  rewrite("\\\\" "\\\\e")
  rewrite("-" "\\\\-")
  rewrite("\n([.'])" "\n\\\\&\\1")
  rewrite("^usage: ([^\n]*)\n\n" ".SS \"\\1\"\n")
  rewrite("\n\noptions:\n" "\n")
  rewrite("\n\n([a-z]+:)\n" "\n.PP\n\\\\fI\\1\\\\fR\n")
  rewrite("\n\n" "\n.PP\n")
  # A row is a term, two or more spaces, and its meaning. Any other indented line is an example.
  rewrite("\n  (([^ \n]| [^ \n])+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n")
  rewrite("\n  ([^\n]*)" "\n.IP\n\\1")
  rewrite("([a-zA-Z0-9]\\.|]\\.) ([A-Z])" "\\1\n\\2") # roff wants each sentence on a new line
  set(commands "${commands}${text}" PARENT_SCOPE)
endfunction()

ask_for_help(overview)
string(REGEX MATCHALL "\n  [a-z]+" rows "${overview}")
foreach(row IN LISTS rows)
  string(STRIP "${row}" command)
  append_section(${command})
endforeach()
string(STRIP "${commands}" commands)
string(TIMESTAMP date %Y-%m-%d UTC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/throng.1.in throng.1 @ONLY)
file(TOUCH throng.1)
