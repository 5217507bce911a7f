/* Answering the page's questions, on the host's thread. A null json_t stands for a lack of memory,
   which jansson passes on: packing or adding one fails. */
#ifndef THRONG_INSPECT_ANSWERS_H
#define THRONG_INSPECT_ANSWERS_H

#include "inspect/inspector.h"

/* A question, with the parts that it names looked up. Those that it does not name are 0. */
typedef struct {
  const json_t *json;
  throng_inspector *inspector;
  Subject *subject;
  throng_population *population;
  const throng_chart *chart;
  throng_agent agent;
  throng_state state;
} Question;

/* answers.c */
Answer tg_answer(void *inspector, const json_t *question);
__attribute__((format(printf, 2, 3))) Answer tg_decline(HttpStatus status, const char *format, ...);

static inline Answer give(json_t *body) { return (Answer){HTTP_OK, body}; }
Answer tg_outcome(throng_status status); /* of a command that has nothing to tell */

/* The whole number under `key`, or -1. */
json_int_t tg_number_in(const Question *question, const char *key);

/* Takes the item. If it cannot be added, the list or object is dropped and becomes null. */
void tg_push(json_t **list, json_t *item);
void tg_set_member(json_t **object, const char *key, json_t *item);

/* show_chart.c */
Answer tg_show_chart(const Question *question);
Answer tg_show_dot(const Question *question);
Answer tg_show_overview(const Question *question);

/* show_agent.c */
Answer tg_list_agents(const Question *question);
Answer tg_show_agent(const Question *question);

/* commands.c */
Answer tg_pause_world(const Question *question);
Answer tg_step_world(const Question *question);
Answer tg_toggle_break(const Question *question);
Answer tg_send_message(const Question *question);
Answer tg_set_column(const Question *question);

/* values.c. The page knows a vector only by its components. */
static inline bool is_vector(throng_type type) {
  return type == THRONG_VEC2 || type == THRONG_VEC3;
}

json_t *tg_json_text(const char *text); /* "" for null */
json_t *tg_json_seconds(throng_time time);
json_t *tg_json_value(const Question *question, throng_type type, const void *value);

/* Its status is HTTP_OK, with no body, if the text is a value of that type. */
Answer tg_read_value(const Question *question, const char *name, throng_type type,
                     const json_t *text, void *value);

/* The page numbers populations from 0. */
throng_population *tg_nth_population(const throng_world *world, json_int_t number);
json_int_t tg_population_number(const throng_world *world, const throng_population *population);

#endif
