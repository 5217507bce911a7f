/* Finding one agent, and what the page shows of it. */
#include "inspect/answers.h"

enum { PAGE_OF_AGENTS = 50, MOST_LETTERS = 50 };

Answer tg_list_agents(const Question *question) {
  json_int_t from = tg_number_in(question, "from");
  uint32_t first = from < 0 ? 0 : (uint32_t)from, end = throng_slot_count(question->population);
  if (first > end) first = end;
  uint32_t slots[PAGE_OF_AGENTS];
  int64_t found = throng_list(
      throng_in(throng_range(question->population, first, end - first), question->state), slots,
      PAGE_OF_AGENTS);
  int64_t total = throng_count(throng_in(throng_all(question->population), question->state));
  json_t *list = json_array();
  for (int64_t i = 0; i < found && i < PAGE_OF_AGENTS; i++) tg_push(&list, json_integer(slots[i]));
  return give(json_pack("{sI so sb}", "total", (json_int_t)total, "agents", list, "more",
                        found > PAGE_OF_AGENTS));
}

static json_t *columns_of(const Question *question) {
  json_t *list = json_array();
  const throng_column_info *column = NULL;
  for (throng_column id = 1; (column = throng_column_about(question->chart, id)); id++) {
    uint64_t value = 0;
    if (!is_vector(column->type) && !throng_get(question->population, question->agent, id, &value,
                                                throng_type_size(column->type)))
      tg_push(&list, json_pack("{si so}", "id", id, "value",
                               tg_json_value(question, column->type, &value)));
  }
  return list;
}

static bool is_delayed(const throng_transition_info *transition) {
  return transition->desc->after || transition->desc->after_expr;
}

static json_t *transitions_on(const throng_chart *chart, throng_ids own, uint32_t timer) {
  json_t *list = json_array();
  for (uint32_t i = 0; i < own.count; i++) {
    const throng_transition_info *transition = throng_transition_about(chart, own.items[i]);
    if (is_delayed(transition) && transition->timer == timer)
      tg_push(&list, json_integer(own.items[i]));
  }
  return list;
}

static void push_timers(const Question *question, throng_state source, throng_ids own,
                        json_t **list) {
  for (uint32_t timer = 0;; timer++) {
    throng_time left = throng_time_left(question->population, question->agent, source, timer);
    if (left < 0 && left != THRONG_INACTIVE) return;
    if (left >= 0)
      tg_push(list, json_pack("{si so so}", "state", source, "transitions",
                              transitions_on(question->chart, own, timer), "left",
                              tg_json_seconds(left)));
  }
}

typedef struct {
  json_t *states, *timers;
} Activity;

static void push_active(const Question *question, throng_ids ids, Activity *activity) {
  for (uint32_t i = 0; i < ids.count; i++) {
    if (!throng_is_in(question->population, question->agent, ids.items[i])) continue;
    const throng_state_info *state = throng_state_about(question->chart, ids.items[i]);
    tg_push(&activity->states, json_integer(ids.items[i]));
    push_timers(question, ids.items[i], state->own_transitions, &activity->timers);
    push_active(question, state->children, activity);
  }
}

static json_t *event_name(const Question *question, throng_event id, throng_symbol full_name) {
  const char *name = throng_symbol_text(question->inspector->world, full_name);
  const throng_event_info *event = throng_event_about(question->chart, id);
  return tg_json_text(name || !event ? name : event->name);
}

static json_t *letters_of(const Question *question) {
  throng_letter letters[MOST_LETTERS];
  int64_t count = throng_letters(question->population, question->agent, letters, MOST_LETTERS);
  json_t *list = json_array();
  for (int64_t i = 0; i < count && i < MOST_LETTERS; i++)
    tg_push(&list, json_pack("{so so}", "event",
                             event_name(question, letters[i].event, letters[i].name), "left",
                             letters[i].left < 0 ? json_null() : tg_json_seconds(letters[i].left)));
  return list;
}

static const char *cause_of(const throng_chart *chart, const throng_sighting *sighting) {
  if (sighting->event) return "event";
  if (sighting->kind == THRONG_SAW_REQUESTED) return "request";
  const throng_transition_info *transition = throng_transition_about(chart, sighting->transition);
  return transition && is_delayed(transition) ? "timer" : "eventless";
}

static json_t *show_memory(const Question *question, const Memory *memory) {
  static const char *const kinds[] = {"taken",    "vetoed",  "armed",
                                      "deferred", "dropped", "requested"};
  const throng_sighting *seen = &memory->sighting;
  const throng_event_info *event = throng_event_about(question->chart, seen->event);
  json_t *data = json_object();
  for (uint32_t i = 0; event && i < event->field_count; i++) {
    const throng_field_info *field = &event->fields[i];
    tg_set_member(
        &data, field->name,
        tg_json_value(question, field->type, (const char *)memory->payload + field->offset));
  }
  return json_pack("{so ss si si so so ss}", "time", tg_json_seconds(seen->time), "kind",
                   kinds[seen->kind], "transition", seen->transition, "state", seen->state, "event",
                   event_name(question, seen->event, seen->name), "data", data, "cause",
                   cause_of(question->chart, seen));
}

static json_t *history_of(const Question *question) {
  const Follower *follower = tg_follow_agent(question->subject, question->agent);
  json_t *list = json_array();
  for (size_t i = follower->first; i < follower->end; i++)
    tg_push(&list, show_memory(question, &follower->ring[i % MEMORIES]));
  return list;
}

Answer tg_show_agent(const Question *question) {
  static const char *const phases[] = {"gone", "new", "running", "done", "stopped", "paused"};
  const throng_chart_info *top = throng_chart_about(question->chart);
  Activity activity = {json_array(), json_array()};
  push_timers(question, 0, top->own_transitions, &activity.timers);
  push_active(question, top->children, &activity);
  return give(json_pack("{si ss so so so so so}", "agent", throng_slot_of(question->agent), "phase",
                        phases[throng_agent_phase(question->population, question->agent)], "states",
                        activity.states, "columns", columns_of(question), "timers", activity.timers,
                        "letters", letters_of(question), "history", history_of(question)));
}
