/* What the page shows of a whole population: its chart, and how its agents spread over that. */
#include "inspect/answers.h"

#include <stdlib.h>

static json_t *ids_of(throng_ids ids) {
  json_t *list = json_array();
  for (uint32_t i = 0; i < ids.count; i++) tg_push(&list, json_integer(ids.items[i]));
  return list;
}

static void push_states(const throng_chart *chart, throng_ids ids, json_t **list) {
  static const char *const kinds[] = {"state", "parallel", "final", "history", "history"};
  for (uint32_t i = 0; i < ids.count; i++) {
    const throng_state_info *state = throng_state_about(chart, ids.items[i]);
    tg_push(list, json_pack("{si so si ss sb}", "id", ids.items[i], "name",
                            tg_json_text(state->name), "parent", state->parent, "kind",
                            kinds[state->kind], "atomic", state->atomic));
    push_states(chart, state->children, list);
  }
}

static json_t *transitions_of(const throng_chart *chart) {
  json_t *list = json_array();
  const throng_transition_info *about = NULL;
  for (throng_transition id = 1; (about = throng_transition_about(chart, id)); id++) {
    const throng_transition_desc *desc = about->desc;
    tg_push(&list, json_pack("{si si so so so so}", "id", id, "source", about->source, "targets",
                             ids_of(about->targets), "event", tg_json_text(desc->event), "cond",
                             tg_json_text(desc->cond), "after",
                             tg_json_text(desc->after ? desc->after : desc->after_expr)));
  }
  return list;
}

static json_t *events_of(const throng_chart *chart) {
  json_t *list = json_array();
  const throng_event_info *event = NULL;
  for (throng_event id = 1; (event = throng_event_about(chart, id)); id++) {
    json_t *fields = json_array();
    for (uint32_t i = 0; i < event->field_count; i++)
      tg_push(&fields, json_pack("{so ss}", "name", tg_json_text(event->fields[i].name), "type",
                                 throng_type_name(event->fields[i].type)));
    tg_push(&list, json_pack("{so so}", "name", tg_json_text(event->name), "fields", fields));
  }
  return list;
}

static json_t *columns_of(const throng_chart *chart) {
  json_t *list = json_array();
  const throng_column_info *column = NULL;
  for (throng_column id = 1; (column = throng_column_about(chart, id)); id++)
    if (!is_vector(column->type))
      tg_push(&list, json_pack("{si so ss sb}", "id", id, "name", tg_json_text(column->name),
                               "type", throng_type_name(column->type), "shared", column->shared));
  return list;
}

Answer tg_show_chart(const Question *question) {
  const throng_chart *chart = question->chart;
  json_t *states = json_array();
  push_states(chart, throng_chart_about(chart)->children, &states);
  return give(json_pack("{sI so so so so so}", "version", (json_int_t)question->subject->version,
                        "name", tg_json_text(throng_chart_about(chart)->name), "states", states,
                        "transitions", transitions_of(chart), "events", events_of(chart), "columns",
                        columns_of(chart)));
}

Answer tg_show_dot(const Question *question) {
  throng_bytes dot = {0};
  throng_error error;
  Answer answer = throng_write_dot(question->chart, &dot, &error)
                      ? tg_decline(HTTP_FAILED, "%s", error.text)
                      : give(json_pack("{so}", "dot", tg_json_text(dot.data)));
  throng_bytes_release(&dot);
  return answer;
}

static json_t *populations_of(const throng_world *world) {
  json_t *list = json_array();
  for (throng_population *each = NULL; (each = throng_next_population(world, each));) {
    const char *name = throng_chart_about(throng_population_chart(each))->name;
    tg_push(&list, json_pack("{so sI}", "name", tg_json_text(name), "agents",
                             (json_int_t)throng_count(throng_all(each))));
  }
  return list;
}

static json_t *census_of(const Question *question) {
  size_t count = throng_chart_about(question->chart)->states;
  uint32_t *agents = calloc(count + 1, sizeof *agents);
  json_t *list = throng_census(question->population, agents, count) ? NULL : json_array();
  for (size_t i = 0; list && i < count; i++) tg_push(&list, json_integer(agents[i]));
  free(agents);
  return list;
}

static json_t *traffic_of(const Question *question) {
  size_t count = throng_chart_about(question->chart)->transitions;
  uint64_t *taken = calloc(count + 1, sizeof *taken);
  json_t *list = taken && !throng_traffic(question->population, taken, count) ? json_array() : NULL;
  for (size_t i = 0; list && i < count; i++) tg_push(&list, json_integer((json_int_t)taken[i]));
  free(taken);
  return list;
}

static json_t *messages_of(const throng_population *population) {
  throng_stats stats = throng_population_stats(population);
  return json_pack("{sI sI sI}", "handled", (json_int_t)stats.handled, "unmatched",
                   (json_int_t)stats.unmatched, "undeliverable", (json_int_t)stats.undeliverable);
}

static json_t *breaks_of(const Subject *subject) {
  json_t *list = json_array();
  for (const Break *at = subject->breaks; at < subject->breaks + subject->break_count; at++)
    tg_push(&list, json_pack("{si so}", "state", at->state, "agent",
                             at->agent ? json_integer(throng_slot_of(at->agent)) : json_null()));
  return list;
}

static json_t *hit_of(const throng_inspector *inspector) {
  const Hit *hit = &inspector->hit;
  if (!hit->subject) return json_null();
  return json_pack("{sI si si}", "population",
                   tg_population_number(inspector->world, hit->subject->population), "agent",
                   throng_slot_of(hit->entry.sighting.agent), "state", hit->entry.sighting.state);
}

static json_t *errors_of(const throng_inspector *inspector) {
  json_t *list = json_array(), *errors = inspector->errors;
  for (void *at = json_object_iter(errors); at; at = json_object_iter_next(errors, at))
    tg_push(&list, json_copy(json_object_iter_value(at)));
  return list;
}

Answer tg_show_overview(const Question *question) {
  const throng_inspector *inspector = question->inspector;
  json_t *overview = json_object();
  tg_set_member(&overview, "time", tg_json_seconds(throng_world_time(inspector->world)));
  tg_set_member(&overview, "steps", json_integer((json_int_t)inspector->steps));
  tg_set_member(&overview, "paused", json_boolean(inspector->paused));
  tg_set_member(&overview, "errors", errors_of(inspector));
  tg_set_member(&overview, "populations", populations_of(inspector->world));
  tg_set_member(&overview, "version", json_integer((json_int_t)question->subject->version));
  tg_set_member(&overview, "agents", census_of(question));
  tg_set_member(&overview, "traffic", traffic_of(question));
  tg_set_member(&overview, "messages", messages_of(question->population));
  tg_set_member(&overview, "breaks", breaks_of(question->subject));
  tg_set_member(&overview, "hit", hit_of(inspector));
  return give(overview);
}
