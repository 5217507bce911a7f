/* Errors and warnings about a chart, gathered to be printed in the order of its source. */
#ifndef THRONG_CLI_CHECK_NOTES_H
#define THRONG_CLI_CHECK_NOTES_H

#include <throng/builder.h>

/* All zero is empty. */
typedef struct {
  throng_bytes items;
} Notes;

void note_error(Notes *notes, const throng_error *error);

__attribute__((format(printf, 3, 4))) void note_warning(Notes *notes, throng_location where,
                                                        const char *format, ...);

bool is_full(const Notes *notes); /* so further warnings are left out */

/* Prints each different one to standard error, with its source line, and empties the list. Those
   of the file `top` come before those of its includes. */
void print_notes(Notes *notes, const char *top);

#endif
