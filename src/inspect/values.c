/* Values as the page shows them, and as people type them there. */
#include "inspect/answers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* JSON is UTF-8, which a name from C, or one that was cut short, may not be. */
json_t *tg_json_text(const char *text) {
  json_t *string = json_string(text ? text : "");
  char *plain = string || !text ? NULL : strdup(text);
  if (!plain) return string;
  for (char *c = plain; *c; c++)
    if (*c & 0x80) *c = '?';
  string = json_string(plain);
  free(plain);
  return string;
}

json_t *tg_json_seconds(throng_time time) { return json_real((double)time / THRONG_SECOND); }

throng_population *tg_nth_population(const throng_world *world, json_int_t number) {
  throng_population *population = number < 0 ? NULL : throng_next_population(world, NULL);
  for (; population && number > 0; number--) population = throng_next_population(world, population);
  return population;
}

json_int_t tg_population_number(const throng_world *world, const throng_population *population) {
  json_int_t number = 0;
  for (const throng_population *before = throng_next_population(world, NULL); before != population;
       before = throng_next_population(world, before))
    number++;
  return number;
}

static json_t *agent_text(const Question *question, throng_agent agent) {
  const throng_world *world = question->inspector->world;
  const throng_population *home = throng_population_of(world, agent);
  if (!agent) return json_string("null");
  if (throng_agent_phase(home, agent) == THRONG_PHASE_GONE) return json_string("despawned");
  if (home == question->population) return json_sprintf("%" PRIu32, throng_slot_of(agent));
  return json_sprintf("%" JSON_INTEGER_FORMAT ":%" PRIu32, tg_population_number(world, home),
                      throng_slot_of(agent));
}

static json_t *symbol_text(const Question *question, throng_symbol symbol) {
  const char *text = throng_symbol_text(question->inspector->world, symbol);
  return text || !symbol ? tg_json_text(text) : json_sprintf("#%016" PRIx64, symbol);
}

json_t *tg_json_value(const Question *question, throng_type type, const void *value) {
  switch (type) {
  case THRONG_BOOL: return json_string(*(const uint8_t *)value ? "true" : "false");
  case THRONG_I32: return json_sprintf("%" PRId32, *(const int32_t *)value);
  case THRONG_U32: return json_sprintf("%" PRIu32, *(const uint32_t *)value);
  case THRONG_F32: return json_string(throng_format_number(*(const float *)value, type).text);
  case THRONG_F64: return json_string(throng_format_number(*(const double *)value, type).text);
  case THRONG_SYMBOL: return symbol_text(question, *(const throng_symbol *)value);
  default: return agent_text(question, *(const throng_agent *)value);
  }
}

/* "7", "1:7" or "null". */
static bool read_agent(const Question *question, const char *text, throng_agent *agent) {
  const throng_population *home = question->population;
  const char *colon = strchr(text, ':');
  if (colon) {
    char *end = NULL;
    long number = strtol(text, &end, 10);
    home = tg_nth_population(question->inspector->world, end == colon && end > text ? number : -1);
  }
  uint32_t slot = 0;
  bool numbered = !throng_parse_value(colon ? colon + 1 : text, THRONG_U32, &slot);
  *agent = numbered ? throng_agent_at(home, slot) : 0;
  return *agent || strcmp(text, "null") == 0;
}

Answer tg_read_value(const Question *question, const char *name, throng_type type,
                     const json_t *text, void *value) {
  const char *typed = json_string_value(text);
  if (!typed) return tg_decline(HTTP_BAD_REQUEST, "the value of '%.200s' must be a string", name);
  if (type == THRONG_SYMBOL) {
    throng_status status = throng_intern(question->inspector->world, typed, value);
    return status ? tg_outcome(status) : give(NULL);
  }
  if (type == THRONG_AGENT ? read_agent(question, typed, value)
                           : !throng_parse_value(typed, type, value))
    return give(NULL);
  return tg_decline(HTTP_BAD_REQUEST, "'%.200s' is %s, and takes %s, not '%.200s'", name,
                    throng_type_name(type), throng_type_hint(type), typed);
}
