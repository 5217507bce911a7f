#include "trial.h"

#include "play.h"

#include <string.h>

static void write_header_and_dot(const throng_chart *chart) {
  throng_bytes text = {.allocator = budget_allocator};
  throng_error error;
  REQUIRE_UNLESS_SHORT(throng_write_header(chart, NULL, &text, &error) == THRONG_OK, error.text);
  REQUIRE_UNLESS_SHORT(throng_write_dot(chart, &text, &error) == THRONG_OK, error.text);
  throng_bytes_release(&text);
}

/* Empty if the chart has text that XML cannot hold. */
static throng_bytes convert(const throng_chart *chart) {
  throng_bytes text = {.allocator = budget_allocator};
  throng_error error;
  if (throng_write_scxml(chart, &text, &error))
    REQUIRE_UNLESS_SHORT(strstr(error.text, "XML"), error.text);
  return text;
}

static void try_converted(const throng_chart *chart, throng_bytes text, Choices choices,
                          uint64_t digest) {
  throng_error error;
  throng_chart *loaded = chart_from_text(text.data, text.size, NULL, &error);
  REQUIRE_UNLESS_SHORT(loaded, error.text);
  if (!loaded) return;
  throng_bytes again = convert(loaded);
  REQUIRE_UNLESS_SHORT(again.size && strcmp(again.data, text.data) == 0, again.data);
  REQUIRE(throng_chart_about(loaded)->signature == throng_chart_about(chart)->signature, text.data);
  REQUIRE_UNLESS_SHORT(play(loaded, choices, true) == digest, text.data);
  throng_bytes_release(&again);
  throng_chart_destroy(loaded);
}

static void try_formats(const throng_chart *chart, Choices choices) {
  write_header_and_dot(chart);
  throng_bytes text = convert(chart);
  uint64_t digest = play(chart, choices, false);
  if (text.size) try_converted(chart, text, choices, digest);
  throng_bytes_release(&text);
}

static void edit(throng_builder *builder, const throng_chart *chart, Choices *choices) {
  uint32_t states = throng_chart_about(chart)->states;
  throng_state state = choose_below(choices, states + 1);
  const char *name = throng_state_about(chart, 1 + choose_below(choices, states))->name;
  throng_state_kind kind = choose_below(choices, THRONG_DEEP_HISTORY + 1);
  switch (choose_below(choices, 6)) {
  case 0: throng_remove_transition(builder, state, choose_below(choices, 2)); break;
  case 1: throng_set_initial(builder, state, kind ? name : NULL); break;
  case 2: throng_add_state(builder, &(throng_state_desc){.parent = state, .kind = kind}); break;
  case 3:
    throng_add_transition(builder,
                          &(throng_transition_desc){state, .target = name, .after = "2us"});
    break;
  default: throng_remove_state(builder, state);
  }
}

static void try_edit(const throng_chart *chart, Choices choices) {
  throng_builder *builder = throng_reopen(chart, &budget_allocator);
  do edit(builder, chart, &choices);
  while (one_in(&choices, 3));
  throng_error error;
  throng_chart *edited = finish_chart(builder, &error);
  if (!edited) return;
  try_formats(edited, choices);
  play_across_edit(chart, edited, choices);
  play_across_edit(edited, chart, choices);
  throng_chart_destroy(edited);
}

void try_chart(throng_chart *chart, Choices choices) {
  try_formats(chart, choices);
  if (one_in(&choices, 2)) try_edit(chart, choices);
  throng_chart_destroy(chart);
}
