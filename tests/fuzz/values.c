#include "values.h"

#include <math.h>
#include <string.h>

void choose_value(Choices *choices, throng_population *population, throng_type type, void *value) {
  static const double reals[] = {0, 1, -1, 0.5, 2e-6, 100, -0.0, 3e38, INFINITY, -INFINITY, NAN};
  static const uint32_t wholes[] = {0, 1, 2, 31, 100, INT32_MAX, 1U << 31, UINT32_MAX};
  static const char *const texts[] = {"", "go", "hit", "hit.fire", "2us", "never interned"};
  union {
    bool flag;
    uint32_t whole;
    uint64_t wide;
    double real;
    float parts[3];
  } chosen = {0};
  switch (type) {
  case THRONG_BOOL: chosen.flag = one_in(choices, 2); break;
  case THRONG_I32:
  case THRONG_U32: chosen.whole = CHOOSE(choices, wholes); break;
  case THRONG_F64: chosen.real = CHOOSE(choices, reals); break;
  case THRONG_SYMBOL: chosen.wide = throng_symbol_of(CHOOSE(choices, texts)); break;
  case THRONG_AGENT: chosen.wide = throng_agent_at(population, choose_below(choices, 8)); break;
  default:
    for (size_t i = 0; i < throng_type_size(type) / sizeof(float); i++)
      chosen.parts[i] = (float)CHOOSE(choices, reals);
  }
  memcpy(value, &chosen, throng_type_size(type));
}

size_t choose_payload(Choices *choices, throng_population *population, throng_event event,
                      uint8_t payload[THRONG_MAX_PAYLOAD]) {
  const throng_event_info *about = throng_event_about(throng_population_chart(population), event);
  memset(payload, 0, THRONG_MAX_PAYLOAD);
  for (uint32_t i = 0; about && i < about->field_count; i++)
    choose_value(choices, population, about->fields[i].type, payload + about->fields[i].offset);
  return about ? about->payload_size : 0;
}
