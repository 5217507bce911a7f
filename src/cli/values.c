#include "values.h"

#include "words.h"

#include <string.h>

uint32_t components_of(throng_type type) {
  if (type == THRONG_VEC2) return 2;
  return type == THRONG_VEC3 ? 3 : 0;
}

bool split_assignment(const Session *session, char *word, Assignment *result) {
  char *equals = strchr(word, '=');
  if (!equals || equals == word)
    return fail(session, "expected NAME=VALUE, with no space around the =, not '%s'", word);
  *equals = '\0';
  *result = (Assignment){word, equals + 1};
  return true;
}

static bool read_agent(const Session *session, const char *text, throng_agent *agent) {
  uint32_t slot = 0;
  const char *rest = read_count(text, &slot);
  *agent = rest && !*rest ? throng_agent_at(session->population, slot) : 0;
  return *agent || strcmp(text, "null") == 0;
}

static bool read_value(const Session *session, const char *text, throng_type type,
                       AnyValue *value) {
  if (type == THRONG_AGENT) return read_agent(session, text, &value->agent);
  return throng_parse_value(text, type, value) == THRONG_OK;
}

bool parse_value(const Session *session, Assignment from, throng_type type, AnyValue *value) {
  if (type == THRONG_SYMBOL)
    return succeeded(session, throng_intern(session->world, from.text, &value->symbol));
  return read_value(session, from.text, type, value) ||
         fail(session, "'%s' is %s, and takes %s, not '%s'", from.name, throng_type_name(type),
              throng_type_hint(type), from.text);
}
