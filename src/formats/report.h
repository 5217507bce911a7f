/* Wording the errors that a reader finds. */
#ifndef THRONG_FORMATS_REPORT_H
#define THRONG_FORMATS_REPORT_H

#include <throng/builder.h>

#ifdef __GNUC__
__attribute__((format(printf, 4, 5)))
#endif
void tg_report_error(throng_builder *builder, throng_problem problem, throng_location where,
                     const char *format, ...);

/* After another library's failure, with errno cleared before the call: if an allocation failed,
   records that. Expat, jansson and iconv may all blame the text instead. */
bool tg_report_shortage(throng_builder *builder, const char *file);

typedef struct {
  char text[256];
} Advice;

/* Names the nearest of `valid`, which ends with null, or lists them all if none is near. */
Advice tg_advise(const char *typed, const char *const *valid);

#endif
