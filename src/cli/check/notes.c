#include "notes.h"

#include "../../formats/xstate_names.h"
#include "source.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 1000 };

typedef struct {
  char *text, *file; /* `file` is "" if the note has no line */
  uint32_t line, column;
  bool included;
  size_t arrival;
} Note;

/* What a machine only implies has the mistakes of what it comes from, so these become repeats. */
static char *without_mark(char *text) {
  char *mark = text ? strstr(text, IMPLIED ": ") : NULL;
  if (mark) memmove(mark, mark + strlen(IMPLIED), strlen(mark) - strlen(IMPLIED) + 1);
  return text;
}

/* When out of memory, it is said at once instead. */
static void add_note(Notes *notes, const char *text, size_t file_length, uint32_t line,
                     uint32_t column) {
  Note note = {without_mark(strdup(text)), strndup(text, file_length), line, column, false,
               notes->items.size};
  if (note.text && note.file && !throng_bytes_append(&notes->items, &note, sizeof note)) return;
  print_line_safely(text);
  free(note.text);
  free(note.file);
}

void note_error(Notes *notes, const throng_error *error) {
  add_note(notes, error->text, error->line ? error->file_length : 0, error->line, error->column);
}

bool is_full(const Notes *notes) { return notes->items.size / sizeof(Note) > MOST_WARNINGS; }

void note_warning(Notes *notes, throng_location where, const char *format, ...) {
  if (notes->items.size / sizeof(Note) == MOST_WARNINGS)
    add_note(notes, "warning: there are more warnings than these", 0, 0, 0);
  if (is_full(notes)) return;
  char cause[1024], place[32] = "", text[2048];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  if (where.line) (void)snprintf(place, sizeof place, ":%u:%u", where.line, where.column);
  const char *file = where.file ? where.file : "";
  (void)snprintf(text, sizeof text, "%.900s%s: warning: %s", file, place, cause);
  add_note(notes, text, where.line ? strlen(file) : 0, where.line, where.column);
}

static int order_of(size_t a, size_t b) { return (a > b) - (a < b); }

static int compare_places(const Note *a, const Note *b) {
  int order = order_of(a->included, b->included);
  if (!order) order = order_of(!a->line, !b->line);
  if (!order) order = strcmp(a->file, b->file);
  if (!order) order = order_of(a->line, b->line);
  return order ? order : order_of(a->column, b->column);
}

static int compare_notes(const void *left, const void *right) {
  const Note *a = left, *b = right;
  int order = compare_places(a, b);
  return order ? order : order_of(a->arrival, b->arrival);
}

/* Each copy of an included file has the same mistakes. */
static bool is_repeat(const Note *first, const Note *note) {
  for (const Note *other = note; other > first && !compare_places(--other, note);)
    if (strcmp(other->text, note->text) == 0) return true;
  return false;
}

static void print_sorted(const Note *first, size_t count) {
  Source source = {0};
  for (const Note *note = first; note < first + count; note++) {
    if (is_repeat(first, note)) continue;
    if (note == first || strcmp(note->file, note[-1].file) != 0) {
      close_source(&source);
      source = open_source(note->file);
    }
    print_line_safely(note->text);
    print_excerpt(&source, note->line, note->column);
  }
  close_source(&source);
}

void print_notes(Notes *notes, const char *top) {
  Note *items = notes->items.data;
  size_t count = notes->items.size / sizeof *items;
  if (!count) return;
  for (size_t i = 0; i < count; i++)
    items[i].included = *items[i].file && top && strcmp(items[i].file, top) != 0;
  qsort(items, count, sizeof *items, compare_notes);

  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), usual = uselocale(utf8);
  print_sorted(items, count);
  uselocale(usual);
  if (utf8) freelocale(utf8);

  for (size_t i = 0; i < count; i++) free(items[i].text), free(items[i].file);
  throng_bytes_release(&notes->items);
}
