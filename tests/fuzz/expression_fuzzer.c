/* An input is a byte that says where the expression stands, and then the expression. */
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The letter that names the column, and the field, of each type. */
static const char *const names[] = {"n", "b", "i", "u", "f", "d", "s", "a", "v", "w"};

/* For an assignment, the place is the type of its column. */
typedef enum {
  LOG = COUNT_OF(names),
  GUARD,
  EVENTLESS_GUARD,
  INITIAL_VALUE,
  DELAY,
  SEND_DELAY,
  WEIGHT,
  PARAM,
  EVENT_NAME,
  RECEIVER,
  COMPONENT,
  UPDATE,
  PLACES
} Place;

static void declare_data(throng_builder *builder, const char *initial) {
  throng_field_desc fields[COUNT_OF(names)];
  for (throng_type type = 0; type < COUNT_OF(names); type++) {
    throng_add_column(builder, &(throng_column_desc){names[type], type});
    fields[type] = (throng_field_desc){names[type], type};
  }
  throng_add_column(builder, &(throng_column_desc){"k", THRONG_I32, "7", .shared = true});
  throng_add_column(builder, &(throng_column_desc){"last", .initial = initial});
  throng_add_event(builder, &(throng_event_desc){"go", {fields, COUNT_OF(fields)}});
}

static throng_action action_for(Place place, const char *text, const throng_param *param) {
  switch (place) {
  case LOG: return (throng_action){THRONG_LOG, .expr = text};
  case SEND_DELAY: return (throng_action){THRONG_SEND, .event = "go", .delay_expr = text};
  case PARAM: return (throng_action){THRONG_SEND, true, .event = "out", .params = {param, 1}};
  case EVENT_NAME: return (throng_action){THRONG_RAISE, .event_expr = text};
  case RECEIVER: return (throng_action){THRONG_SEND, .event = "go", .to_expr = text};
  default:
    if (place < LOG) return (throng_action){THRONG_ASSIGN, .column = names[place], .expr = text};
    return (throng_action){THRONG_ASSIGN, .column = "d", .expr = place == UPDATE ? text : "d + 1"};
  }
}

static void describe(throng_builder *builder, Place place, const char *text) {
#define AT(wanted) (place == (wanted) ? text : NULL)
  declare_data(builder, AT(INITIAL_VALUE));
  throng_action action = action_for(place, text, &(throng_param){"value", text});
  throng_state first =
      throng_add_state(builder, &(throng_state_desc){"A", .on_update = {&action, place == UPDATE}});
  throng_state second = throng_add_state(
      builder, &(throng_state_desc){
                   "B", .components = {&(throng_component){"f", text}, place == COMPONENT}});
  throng_add_transition(builder,
                        &(throng_transition_desc){first, "go", AT(GUARD), "B", .weight = AT(WEIGHT),
                                                  .actions = {&action, 1}});
  bool waits = place == EVENTLESS_GUARD || place == DELAY;
  throng_add_transition(builder,
                        &(throng_transition_desc){second, waits ? NULL : "go", AT(EVENTLESS_GUARD),
                                                  "A", .after_expr = AT(DELAY)});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  char *text = strndup((const char *)data + 1, size - 1);
  open_budget(CHART_BUDGET);
  throng_builder *builder = throng_builder_create(&budget_allocator);
  describe(builder, (uint8_t)(data[0] - 'a') % PLACES, text);
  free(text);
  throng_error error;
  throng_chart *chart = finish_chart(builder, &error);
  if (chart) try_chart(chart, choices_for(data, size));
  close_budget();
  return 0;
}
