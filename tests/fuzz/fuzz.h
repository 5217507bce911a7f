/* What every target needs: a way to fail, choices that the input makes, and charts. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <throng/throng.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define UNIT_CHART THRONG_SOURCE_DIR "/tests/snapshot/version1/unit.scxml"
#define CROW_CHART THRONG_SOURCE_DIR "/tests/snapshot/version1/crow.scxml"
#define EDITED_CHART THRONG_SOURCE_DIR "/tests/fuzz/edited.scxml"

/* libFuzzer calls this for each input. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* `detail` is text that helps to find the cause, and is worked out only on a failure. */
#define REQUIRE(condition, detail) \
  ((condition) ? (void)0 : report_broken(__FILE__, __LINE__, #condition, detail))

_Noreturn void report_broken(const char *file, int line, const char *condition, const char *detail);

/* Each choice takes bytes of the input. Once those run out, it takes them from `noise`. */
typedef struct {
  const uint8_t *next, *end;
  uint64_t noise;
} Choices;

/* For an input that is all text: choices that follow from its hash. */
Choices choices_for(const void *data, size_t size);

uint64_t choose_bits(Choices *choices, size_t bytes);
uint32_t choose_below(Choices *choices, uint32_t count); /* 0 if the count is */
static inline bool one_in(Choices *choices, uint32_t count) {
  return choose_below(choices, count) == count - 1;
}

#define CHOOSE(choices, array) ((array)[choose_below(choices, COUNT_OF(array))])

/* Destroys the builder. Null if the chart is refused, with a cause in `error`. */
throng_chart *finish_chart(throng_builder *builder, throng_error *error);
throng_chart *chart_from_text(const void *text, size_t size, const char *name, throng_error *error);

/* One of the repository's own. */
throng_chart *chart_from_file(const char *path);

#endif
