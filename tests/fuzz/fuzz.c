#include "fuzz.h"

#include "budget.h"

#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void report_broken(const char *file, int line, const char *condition, const char *detail) {
  (void)fprintf(stderr, "%s:%d: broken: %s\n%s\n", file, line, condition, detail ? detail : "");
  abort();
}

Choices choices_for(const void *data, size_t size) {
  return (Choices){.noise = XXH3_64bits(data, size)};
}

static uint8_t choose_byte(Choices *choices) {
  if (choices->next != choices->end) return *choices->next++;
  choices->noise++;
  return (uint8_t)XXH3_64bits(&choices->noise, sizeof choices->noise);
}

uint64_t choose_bits(Choices *choices, size_t bytes) {
  uint64_t bits = 0;
  for (size_t i = 0; i < bytes; i++) bits |= (uint64_t)choose_byte(choices) << 8 * i;
  return bits;
}

uint32_t choose_below(Choices *choices, uint32_t count) {
  return count ? (uint32_t)choose_bits(choices, count <= 256 ? 1 : 4) % count : 0;
}

throng_chart *finish_chart(throng_builder *builder, throng_error *error) {
  *error = (throng_error){0};
  throng_chart *chart = throng_build(builder, error);
  REQUIRE(chart || (error->problem && *error->text), "a refusal needs a cause");
  throng_builder_destroy(builder);
  return chart;
}

throng_chart *chart_from_text(const void *text, size_t size, const char *name,
                              throng_error *error) {
  throng_builder *builder = throng_builder_create(&budget_allocator);
  throng_status status = throng_read_chart_text(builder, text, size, name);
  throng_chart *chart = finish_chart(builder, error);
  REQUIRE(status == THRONG_OK || !chart, throng_status_text(status));
  return chart;
}

throng_chart *chart_from_file(const char *path) {
  throng_error error;
  throng_chart *chart = throng_load_chart(path, &error);
  REQUIRE(chart, error.text);
  return chart;
}
