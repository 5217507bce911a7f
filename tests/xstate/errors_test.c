/* What the XState reader refuses, and where it says that the mistake is. */
#include "machines.h"

#include <string.h>

#define REFUSED(text, problem, words) expect_refusal(json(text), THRONG_PROBLEM_##problem, 0, words)
#define ON_ENTRY_OF_A(action) MACHINE("'context': {'n': 1, 'later': null},", "'entry': " action)

Test(xstate_errors, malformed_json_has_a_line_and_column) {
  REFUSED("{'initial': 'a',\n 'states': {a: {}}}", SYNTAX, ":2:13: error: malformed JSON");
  REFUSED("{'states': {'a': {},\n'a': {}}}", SYNTAX, ":2:3: error: malformed JSON: duplicate");
  REFUSED("{'id': 'caf\xE9'}", SYNTAX, "not UTF-8");
}

Test(xstate_errors, other_documents) {
  REFUSED("[]", TYPE, "expected a machine");
  REFUSED("{'name': 'package'}", STRUCTURE, "needs 'states'");
  REFUSED("{'states': {'a': {}}, 'transitions': [], 'order': -1}", UNSUPPORTED, "machine.config");
}

Test(xstate_errors, states) {
  REFUSED("{'states': {'a': {}}}", STRUCTURE, "test.scxml: error: a state with children needs");
  REFUSED("{'initial': 'idel', 'states': {'idle': {}}}", UNKNOWN, "did you mean 'idle'?");
  REFUSED("{'initial': ' ', 'states': {' ': {}}}", SYNTAX, "must not be blank");
  REFUSED("{'initial': 'a', 'states': {'a': 1}}", TYPE, "states.a: error: expected an object");
  REFUSED(MACHINE("", "'entyr': 'x'"), UNKNOWN,
          "test.scxml: states.a.entyr: error: unknown key 'entyr'; did you mean 'entry'?");
  REFUSED(MACHINE("", "'type': 'paralel'"), UNKNOWN, "did you mean 'parallel'?");
  REFUSED(MACHINE("", "'history': 'all'"), UNKNOWN, "shallow or deep");
  REFUSED(MACHINE("", "'target': 'b'"), STRUCTURE, "only a history");
  REFUSED(MACHINE("'id': 'x',", "'id': 'x'"), DUPLICATE, "states.a.id: error: there are two");
  REFUSED(MACHINE("", "'activities': ['beep']"), UNSUPPORTED, "'activities'");
  REFUSED(MACHINE("", "'initial': {'target': 'c', 'actions': 'x'}, 'states': {'c': {}}"),
          UNSUPPORTED, "initial transition");
}

Test(xstate_errors, transitions) {
  REFUSED(MACHINE("", "'on': {'go on': [{'target': 'b'}, {'target': 'c'}]}"), UNKNOWN,
          "states.a.on[\"go on\"][1].target: error: '(machine)' has no child called 'c'");
  REFUSED(MACHINE("", "'on': {'go': '#nobody'}"), UNKNOWN, "no state has the id 'nobody'");
  REFUSED(MACHINE("", "'on': {'go': 3}"), TYPE, "expected a target or a transition");
  REFUSED(MACHINE("", "'on': {'go': {'reenter': 'yes'}}"), TYPE, "true or false");
  REFUSED(MACHINE("", "'on': {'go': {'guard': 'x', 'cond': 'y'}}"), DUPLICATE, "not both");
  REFUSED(MACHINE("", "'on': {'go': {'event': 'stop'}}"), STRUCTURE, "its key");
  REFUSED(MACHINE("", "'on': {'xstate.*': 'b'}"), UNSUPPORTED, "overlaps");
  REFUSED(MACHINE("", "'on': [{'target': 'b'}]"), STRUCTURE, "needs an 'event'");
  REFUSED(MACHINE("", "'always': {'actions': 'x'}"), UNSUPPORTED, "would never end");
  REFUSED(MACHINE("", "'after': {'2s': 'b'}"), SYNTAX, "milliseconds");
  REFUSED(MACHINE("", "'after': {'PT30S': 'b'}"), SYNTAX, "milliseconds");
  REFUSED(MACHINE("'context': {'wait': 'long'},", "'after': {'wait': 'b'}"), TYPE, "a number");
  REFUSED(MACHINE("", "'initial': 'c', 'states': {'h': {'type': 'history'},"
                      "'c': {'exit': 'x', 'on': {'back': 'h'}}}"),
          UNSUPPORTED, "from within its parent");
  REFUSED(MACHINE("'tsTypes': {},",
                  "'type': 'parallel', 'on': {'go': '.l'}, 'states': {'l': {}, 'r': {}}"),
          UNSUPPORTED, "in XState 4");
}

Test(xstate_errors, code_and_data) {
  REFUSED(MACHINE("", "'always': {'guard': '{{context.n > 1}}'}"), UNSUPPORTED, "this is code");
  REFUSED(MACHINE("", "'always': {'guard': {'type': 'xstate.not'}}"), UNSUPPORTED, "'xstate.not'");
  REFUSED(ON_ENTRY_OF_A("[null]"), UNSUPPORTED, "writes a function");
  REFUSED(ON_ENTRY_OF_A("{'params': {}}"), STRUCTURE, "needs a name");
  REFUSED(ON_ENTRY_OF_A("{'type': 'xstate.sendTo'}"), UNSUPPORTED, "'xstate.sendTo'");
  REFUSED(ON_ENTRY_OF_A("{'type': 'xstate.raise', 'event': 'x', 'dealy': 1}"), UNKNOWN, "'delay'");
  REFUSED(ON_ENTRY_OF_A("{'type': 'xstate.assign', 'assignment': {}}"), UNSUPPORTED, "constants");
  REFUSED(ON_ENTRY_OF_A("{'type': 'xstate.assign', 'params': {'n': '{{1}}'}}"), UNSUPPORTED,
          "code");
  REFUSED(ON_ENTRY_OF_A("{'type': 'xstate.assign', 'params': {'m': 1}}"), UNKNOWN, "no key 'm'");
  REFUSED(ON_ENTRY_OF_A("{'type': 'xstate.assign', 'params': {'n': true}}"), TYPE, "type f64");
  REFUSED(ON_ENTRY_OF_A("[{'type': 'xstate.assign', 'params': {'later': 1}},"
                        "{'type': 'xstate.assign', 'params': {'later': true}}]"),
          TYPE, "entry[1].params.later: error:");
}

#define ASSIGNING(values) \
  MACHINE("'context': {'n': 1, 'items': [], 'at': {'x': 0, 'y': 0}},", \
          "'entry': {'type': 'xstate.assign', 'assignment': " values "}")

Test(xstate_errors, assignments_keep_the_shape_of_the_context) {
  REFUSED(ASSIGNING("{'n': []}"), UNSUPPORTED, "assignment.n: error: arrays");
  REFUSED(ASSIGNING("{'n': {'x': 1}}"), UNSUPPORTED, "assignment.n: error: objects");
  REFUSED(ASSIGNING("{'items': []}"), UNSUPPORTED, "the host keeps what 'items' holds");
  REFUSED(ASSIGNING("{'at': {'x': 1}}"), TYPE, "'at' has a column for each");
  REFUSED(ASSIGNING("{'at': null}"), TYPE, "'at' has a column for each");
  REFUSED(ASSIGNING("{'at': {'x': 1, 'z': 1}}"), UNKNOWN, "no key 'at.z'");
  REFUSED(ASSIGNING("{'at': {'x': 1, 'y': 's'}}"), TYPE, "'at.y' is a column of the type f64");
}

Test(xstate_errors, actors) {
  REFUSED(MACHINE("", "'invoke': 'fetch'"), TYPE, "an object with a 'src'");
  REFUSED(MACHINE("", "'invoke': {'id': 'x'}"), UNSUPPORTED, "needs a name as its 'src'");
  REFUSED(MACHINE("", "'invoke': {'src': {'states': {}}}"), UNSUPPORTED, "not a machine");
  REFUSED(MACHINE("", "'invoke': {'src': '{{f}}'}"), UNSUPPORTED,
          "invoke.src: error: this is code");
  REFUSED(MACHINE("", "'invoke': {'src': 'f', 'ondone': 'b'}"), UNKNOWN, "did you mean 'onDone'?");
  REFUSED(MACHINE("", "'invoke': {'src': 'f', 'autoForward': true}"), UNSUPPORTED, "forwarding");
  REFUSED(MACHINE("'invoke': {'src': 'f', 'id': 'x'},", "'invoke': {'src': 'g', 'id': 'x'}"),
          DUPLICATE, "states.a.invoke: error: two actors with the id 'x'");
  REFUSED(MACHINE("'type': 'parallel',",
                  "'invoke': [{'src': 'f', 'id': 'x'}, {'src': 'g', 'id': 'x'}]"),
          DUPLICATE, "invoke[1]: error: two actors");
  REFUSED(MACHINE("", "'invoke': {'src': 'f', 'id': 'x', 'onDone': 'b'},"
                      "'on': {'xstate.done.actor.x': 'a'}"),
          DUPLICATE, "replaces this");
  REFUSED(MACHINE("'id': 'm', 'invoke': {'src': 'f'},", "'on': {'go': '#m'}"), UNSUPPORTED,
          "never stops the first");
}

Test(xstate_errors, each_mistake_is_reported_once_and_together) {
  const char *text =
      json(MACHINE("'context': {'o': '{{x}}'},", "'always': 'c', 'on': {'a*': 'b'}"));
  const char *const places[] = {"context.o:", "states.a.always:", "states.a.on.a*:"};
  throng_status status = THRONG_OK;
  throng_builder *builder = read_bytes(text, strlen(text), &status);
  cr_assert_null(throng_build(builder, NULL));
  for (size_t i = 0; i < 3; i++)
    cr_expect_not_null(strstr(throng_builder_error(builder, i)->text, places[i]));
  cr_expect_null(throng_builder_error(builder, 3));
  throng_builder_destroy(builder);
}

Test(xstate_errors, javascript_is_to_be_exported) {
  REFUSED("import { createMachine } from 'xstate';\ncreateMachine({})", UNSUPPORTED, "as JSON");
  REFUSED("{'id': createMachine}", SYNTAX, "malformed JSON");
}

Test(xstate_errors, forms_whose_meaning_would_be_lost) {
  REFUSED(MACHINE("'guards': {'ok': true},", ""), UNSUPPORTED, "bind the names");
  REFUSED(MACHINE("", "'after': [{'target': 'b'}]"), STRUCTURE, "needs a 'delay'");
  REFUSED(MACHINE("", "'after': [{'delay': 5, 'actions': 'x'}, {'delay': 5, 'target': 'b'}]"),
          UNSUPPORTED, "after[0]: error: in XState 4 this would run once for each");
  REFUSED(ON_ENTRY_OF_A("{'type': 'xstate.send', 'event': 'e', 'to': 'child'}"), UNSUPPORTED,
          "all other actors");
  REFUSED(MACHINE("", "'always': {'cond': {'type': 'xstate.guard'}}"), STRUCTURE, "needs a name");
  REFUSED(MACHINE("", "'initial': 'f', 'states': {'f': {'type': 'final', 'output': 'ok'}}"), TYPE,
          "the done event's fields");
}
