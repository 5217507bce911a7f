set(reference
  agent.c content.c crowd.c entry_set.c hooks.c host_code.c ledger.c macrostep.c microstep.c
  model.c selection.c state_data.c timers.c)
list(TRANSFORM reference PREPEND ../reference/)
add_library(property_trials OBJECT ${reference}
  build_chart.c compare.c copies.c edits.c group.c host_agents.c host_control.c host_hooks.c host_messages.c
  host_queries.c print_chart.c random_actions.c random_chart.c random_data.c
  random_expressions.c random_hooks.c random_states.c random_transitions.c recipe.c subject.c
  trial.c trials.c values.c)
throng_strict(property_trials)
target_include_directories(property_trials PUBLIC ..)
target_link_libraries(property_trials PUBLIC throng m)

function(add_trials name main)
  add_executable(${name} ${main})
  throng_strict(${name})
  target_link_libraries(${name} PRIVATE property_trials)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_trials(property_test main.c)
if(THRONG_SCXML)
  add_trials(converted_test converted.c)
endif()
