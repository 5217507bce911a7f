/* What the page does to the world. */
#include "inspect/answers.h"

#include <string.h>

Answer tg_pause_world(const Question *question) {
  const json_t *paused = json_object_get(question->json, "paused");
  if (!json_is_boolean(paused))
    return tg_decline(HTTP_BAD_REQUEST, "\"paused\" must be true or false");
  throng_inspector_pause(question->inspector, json_is_true(paused));
  return tg_outcome(THRONG_OK);
}

Answer tg_step_world(const Question *question) {
  throng_inspector *inspector = question->inspector;
  inspector->hit.subject = NULL;
  inspector->paused = inspector->may_step = true;
  return tg_outcome(THRONG_OK);
}

Answer tg_toggle_break(const Question *question) {
  bool on = !json_is_false(json_object_get(question->json, "on"));
  if (on && question->agent) tg_follow_agent(question->subject, question->agent);
  throng_status status = tg_set_break(question->subject, question->state, question->agent, on);
  if (status == THRONG_LIMIT && question->subject->break_count == BREAKS)
    return tg_decline(HTTP_BAD_REQUEST, "a population may have %d breaks", BREAKS);
  return tg_outcome(status);
}

static Answer fill_field(const Question *question, const throng_event_info *event, void *member,
                         char *payload) {
  const char *name = json_object_iter_key(member);
  for (const throng_field_info *field = event->fields; field != event->fields + event->field_count;
       field++)
    if (strcmp(field->name, name) == 0)
      return tg_read_value(question, name, field->type, json_object_iter_value(member),
                           payload + field->offset);
  return tg_decline(HTTP_BAD_REQUEST, "'%.200s' has no field '%.200s'", event->name, name);
}

static Answer deliver(const Question *question, const char *name, throng_message *message) {
  throng_selection agents = question->agent ? throng_one(question->population, question->agent)
                                            : throng_all(question->population);
  if (question->state) agents = throng_in(agents, question->state);
  throng_status status = throng_intern(question->inspector->world, name, &message->name);
  if (!status) status = throng_broadcast(agents, message);
  return status ? tg_outcome(status)
                : give(json_pack("{sI}", "sent", (json_int_t)throng_count(agents)));
}

Answer tg_send_message(const Question *question) {
  const char *name = json_string_value(json_object_get(question->json, "event"));
  throng_event id = throng_find_event(question->chart, name);
  const throng_event_info *event = throng_event_about(question->chart, id);
  if (!event)
    return tg_decline(HTTP_BAD_REQUEST, "no event of the chart matches '%.200s'", name ? name : "");
  uint64_t payload[THRONG_MAX_PAYLOAD / sizeof(uint64_t)] = {0};
  json_t *fields = json_object_get(question->json, "fields");
  if (fields && !json_is_object(fields))
    return tg_decline(HTTP_BAD_REQUEST, "\"fields\" must be an object");
  for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
    Answer read = fill_field(question, event, at, (char *)payload);
    if (read.status != HTTP_OK) return read;
  }
  return deliver(question, name,
                 &(throng_message){id, event->payload_size ? payload : NULL, event->payload_size});
}

Answer tg_set_column(const Question *question) {
  throng_column id = (throng_column)tg_number_in(question, "column");
  const throng_column_info *column = throng_column_about(question->chart, id);
  if (!column) return tg_decline(HTTP_BAD_REQUEST, "the chart has no such column");
  uint64_t value[2];
  Answer read = tg_read_value(question, column->name, column->type,
                              json_object_get(question->json, "value"), value);
  if (read.status != HTTP_OK) return read;
  return tg_outcome(
      throng_set(question->population, question->agent, id, value, throng_type_size(column->type)));
}
