/* Asking a chart about its parts. */
#include "chart/chart.h"

#include <string.h>

void throng_chart_destroy(throng_chart *chart) {
  if (!chart) return;
  throng_builder_destroy(chart->source);
  tg_arena_release(&chart->arena);
}

throng_state throng_find_state(const throng_chart *chart, const char *name) {
  return chart && name ? map_id(&chart->state_ids, name, strlen(name)) : 0;
}

throng_column throng_find_column(const throng_chart *chart, const char *name) {
  return chart && name ? map_id(&chart->column_ids, name, strlen(name)) : 0;
}

uint32_t tg_match_prefix(const Map *events, const Map *exact, const char *name, size_t length) {
  for (size_t end = length; end > 0; end--) {
    uint32_t id = end == length || name[end] == '.' ? map_id(events, name, end) : 0;
    const MapEntry *stand_in = id && exact && end < length ? tg_map_find(exact, name, end) : NULL;
    if (stand_in) id = stand_in->id;
    if (id) return id;
  }
  return map_id(events, "*", 1);
}

throng_event throng_find_event(const throng_chart *chart, const char *name) {
  if (!chart || !name || !*name) return 0;
  return tg_match_prefix(&chart->event_ids, &chart->exact_events, name, strlen(name));
}

const throng_field_info *tg_field_named(const throng_event_info *event, const char *name) {
  for (uint32_t i = 0; i < event->field_count; i++)
    if (!strcmp(event->fields[i].name, name)) return &event->fields[i];
  return NULL;
}

throng_field throng_find_field(const throng_chart *chart, throng_event event, const char *name) {
  const throng_event_info *about = throng_event_about(chart, event);
  const throng_field_info *field = about && name ? tg_field_named(about, name) : NULL;
  return field ? field->id : 0;
}

const throng_chart_info *throng_chart_about(const throng_chart *chart) {
  return chart ? &chart->about : NULL;
}

const throng_state_info *throng_state_about(const throng_chart *chart, throng_state id) {
  return chart && id && id <= chart->about.states ? &chart->states[id].about : NULL;
}

const throng_transition_info *throng_transition_about(const throng_chart *chart,
                                                      throng_transition id) {
  return chart && id && id <= chart->about.transitions ? &chart->transition_infos[id - 1] : NULL;
}

const throng_event_info *throng_event_about(const throng_chart *chart, throng_event id) {
  return chart && id && id <= chart->about.events ? &chart->events[id] : NULL;
}

const throng_column_info *throng_column_about(const throng_chart *chart, throng_column id) {
  return chart && id && id <= chart->about.columns ? &chart->columns[id] : NULL;
}

const throng_callee_info *throng_callee_about(const throng_chart *chart, uint32_t id) {
  return chart && id && id <= chart->about.callees ? &chart->callees.items[id - 1] : NULL;
}
