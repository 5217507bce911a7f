#include "snapshot/attempt.h"

#include "base/error.h"

throng_status tg_attempt(Attempt *attempt, void (*work)(void *), void *context) {
  FloatMode mode = tg_default_float_mode();
  attempt->status = THRONG_OK;
  if (!tg_try(&attempt->arena, NULL, work, context) && !attempt->status)
    tg_explain_status(attempt->error, attempt->status = THRONG_NO_MEMORY);
  tg_restore_float_mode(mode);
  return attempt->status;
}

void tg_give_up(Attempt *attempt, throng_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (attempt->error)
    tg_format_error(attempt->error, THRONG_PROBLEM_STRUCTURE, (throng_location){0}, format,
                    arguments);
  va_end(arguments);
  attempt->status = status;
  tg_abandon(&attempt->arena);
}
