#include "inspect/answers.h"

#include <stdarg.h>
#include <string.h>

Answer tg_decline(HttpStatus status, const char *format, ...) {
  char cause[sizeof(throng_error)];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  return (Answer){status, json_pack("{so}", "error", tg_json_text(cause))};
}

Answer tg_outcome(throng_status status) {
  if (!status) return give(json_object());
  return tg_decline(status == THRONG_NO_MEMORY ? HTTP_FAILED : HTTP_BAD_REQUEST, "%s",
                    throng_status_text(status));
}

json_int_t tg_number_in(const Question *question, const char *key) {
  const json_t *number = json_object_get(question->json, key);
  json_int_t value = json_is_integer(number) ? json_integer_value(number) : -1;
  return value >= 0 && value <= UINT32_MAX ? value : -1;
}

static void drop_if(bool failed, json_t **container) {
  if (!failed) return;
  json_decref(*container);
  *container = NULL;
}

void tg_push(json_t **list, json_t *item) { drop_if(json_array_append_new(*list, item), list); }

void tg_set_member(json_t **object, const char *key, json_t *item) {
  json_t *name = tg_json_text(key);
  drop_if(json_object_set_new(*object, json_string_value(name), item), object);
  json_decref(name);
}

enum { NEEDS_AGENT = 1, NEEDS_STATE = 2 };

typedef struct {
  const char *name;
  Answer (*answer)(const Question *question);
  unsigned needs;
} Topic;

static const Topic *find_topic(const char *name) {
  static const Topic topics[] = {{"chart", tg_show_chart},
                                 {"dot", tg_show_dot},
                                 {"overview", tg_show_overview},
                                 {"list", tg_list_agents, NEEDS_STATE},
                                 {"agent", tg_show_agent, NEEDS_AGENT},
                                 {"pause", tg_pause_world},
                                 {"step", tg_step_world},
                                 {"break", tg_toggle_break, NEEDS_STATE},
                                 {"send", tg_send_message},
                                 {"set", tg_set_column, NEEDS_AGENT}};
  for (size_t i = 0; name && i < sizeof topics / sizeof *topics; i++)
    if (strcmp(topics[i].name, name) == 0) return &topics[i];
  return NULL;
}

static bool names(const Question *question, const char *key) {
  const json_t *member = json_object_get(question->json, key);
  return member && !json_is_null(member);
}

static Answer answer_about(Question *q, const Topic *topic) {
  q->chart = q->subject->chart;
  /* Ids from a page that has yet to see a reload would name the wrong things. */
  if (names(q, "version") && (uint64_t)tg_number_in(q, "version") != q->subject->version)
    return tg_decline(HTTP_BAD_REQUEST, "the chart has been reloaded meanwhile");
  q->agent = throng_agent_at(q->population, (uint32_t)tg_number_in(q, "agent"));
  if (!q->agent && topic->answer == tg_show_agent) /* to see why it went */
    q->agent = tg_last_followed_in(q->subject, (uint32_t)tg_number_in(q, "agent"));
  if (!q->agent && (names(q, "agent") || topic->needs & NEEDS_AGENT))
    return tg_decline(HTTP_BAD_REQUEST, "no living agent has that number");
  if (names(q, "state") || topic->needs & NEEDS_STATE) {
    q->state = (throng_state)tg_number_in(q, "state");
    if (!throng_state_about(q->chart, q->state))
      return tg_decline(HTTP_BAD_REQUEST, "the chart has no such state");
  }
  return topic->answer(q);
}

Answer tg_answer(void *inspector, const json_t *question) {
  Question q = {question, inspector};
  const Topic *topic = find_topic(json_string_value(json_object_get(question, "do")));
  if (!topic) return tg_decline(HTTP_BAD_REQUEST, "\"do\" names nothing that the inspector does");
  q.population = tg_nth_population(q.inspector->world,
                                   names(&q, "population") ? tg_number_in(&q, "population") : 0);
  if (!q.population) return tg_decline(HTTP_BAD_REQUEST, "the world has no such population");
  throng_status status = tg_find_subject(inspector, q.population, &q.subject);
  return status ? tg_outcome(status) : answer_about(&q, topic);
}
