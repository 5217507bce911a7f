/* The errors of a builder. */
#include "base/error.h"
#include "chart/builder.h"

#include <string.h>

typedef struct {
  throng_builder *builder;
  throng_error error;
} Report;

static void keep_error(void *context) {
  Report *report = context;
  Arena *arena = &report->builder->arena;
  throng_error *error = tg_arena_copy(arena, &report->error, 1, sizeof *error);
  PUSH(arena, report->builder->errors, error);
}

void tg_report(throng_builder *builder, throng_problem problem, throng_location where,
               const char *format, va_list arguments) {
  if (builder->errors.count > MAX_ERRORS || builder->refusal.problem) return;
  Report report = {builder, FIXED_ERROR(THRONG_PROBLEM_LIMIT, "there are more errors than these")};
  if (builder->errors.count < MAX_ERRORS)
    tg_format_error(&report.error, problem, where, format, arguments);
  tg_amend(builder, keep_error, &report);
}

void tg_note_limit(throng_builder *builder, throng_location where, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tg_format_error(&builder->refusal, THRONG_PROBLEM_LIMIT, where, format, arguments);
  va_end(arguments);
}

void tg_complain(throng_builder *builder, throng_problem problem, throng_location where,
                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  builder->errors.count = builder->own_errors;
  tg_report(builder, problem, where, format, arguments);
  builder->own_errors = builder->errors.count;
  va_end(arguments);
}

void throng_add_error(throng_builder *builder, throng_problem problem, throng_location where,
                      const char *cause) {
  if (builder) tg_complain(builder, problem, where, "%s", cause ? cause : "unknown cause");
}

const throng_error *throng_builder_error(const throng_builder *builder, size_t index) {
  static const throng_error no_memory = FIXED_ERROR(THRONG_PROBLEM_MEMORY, "out of memory");
  if (!builder || builder->incomplete || builder->build_starved) {
    if (index == 0) return builder && builder->refusal.problem ? &builder->refusal : &no_memory;
    index--;
  }
  return builder && index < builder->errors.count ? builder->errors.items[index] : NULL;
}

bool throng_builder_has_given_up(const throng_builder *builder) {
  return !builder || builder->incomplete || builder->own_errors > MAX_ERRORS;
}

bool tg_is_excused(const throng_builder *builder, const char *name) {
  size_t length = strlen(name);
  if (!builder->excused.count || length > MAX_NAME) return false;
  if (tg_map_find(&builder->excused, name, length)) return true;
  for (size_t start = 0, end = 0; start < length; start = end + 1) {
    end = start + strcspn(name + start, ".");
    if (tg_map_find(&builder->excused, name + start, end - start)) return true;
  }
  return false;
}

/* It is about the square of the length, but long names are not compared. */
uint64_t tg_steps_to_compare(const char *name) {
  enum { LONGEST = 100 };
  uint64_t length = MIN(strlen(name), LONGEST) + 4;
  return 4 * length * length;
}

bool tg_may_hint(throng_builder *builder, const char *name, size_t candidates) {
  enum { ALLOWANCE = 400000000 };
  uint64_t steps = candidates * tg_steps_to_compare(name);
  if (builder->hint_steps + steps > ALLOWANCE) return false;
  builder->hint_steps += steps;
  return true;
}
