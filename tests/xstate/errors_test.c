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
  REFUSED(MACHINE("", "'invoke': {'src': 'fetch'}"), UNSUPPORTED, "states.a.invoke: error:");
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
  REFUSED(MACHINE("'context': {'items': []},", ""), UNSUPPORTED, "context.items: error: arrays");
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

Test(xstate_errors, each_mistake_is_reported_once_and_together) {
  const char *text = json(MACHINE("'context': {'o': {}},", "'always': 'c', 'on': {'a*': 'b'}"));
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
          "no other actors");
  REFUSED(MACHINE("", "'always': {'cond': {'type': 'xstate.guard'}}"), STRUCTURE, "needs a name");
  REFUSED(MACHINE("", "'initial': 'f', 'states': {'f': {'type': 'final', 'output': 'ok'}}"), TYPE,
          "the done event's fields");
}
