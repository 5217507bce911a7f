#include "source.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <throng/snapshots.h>
#include <wchar.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define REPLACEMENT "\xEF\xBF\xBD"

enum { BYTES_BEFORE = 80, BYTES_AFTER = 120 };

typedef struct {
  char name[64];
} Encoding;

static Encoding encoding_of(const throng_bytes *file) {
  char start[256] = "";
  memcpy(start, file->data, file->size < sizeof start ? file->size : sizeof start - 1);
  if (!start[0] || start[0] == '\xFE') return (Encoding){"UTF-16BE"};
  if (!start[1] || start[0] == '\xFF') return (Encoding){"UTF-16LE"};
  Encoding encoding = {"UTF-8"};
  start[strcspn(start, ">")] = 0;
  const char *declared = strncmp(start, "<?xml", 5) == 0 ? strstr(start, "encoding") : NULL;
  if (declared) (void)sscanf(declared, "encoding%*[ \t\r\n='\"]%63[^'\"]", encoding.name);
  return encoding;
}

/* What is not in the encoding becomes a replacement character. */
static throng_bytes as_utf8(const throng_bytes *file) {
  throng_bytes text = {0};
  Encoding encoding = encoding_of(file);
  iconv_t converter = iconv_open("UTF-8", encoding.name);
  if ((intptr_t)converter == -1) converter = iconv_open("UTF-8", "UTF-8");
  if ((intptr_t)converter == -1) return text;
  size_t unit = strncmp(encoding.name, "UTF-16", 6) == 0 ? 2 : 1, unread = file->size;
  for (char *from = file->data; unread >= unit;) {
    char piece[4096], *to = piece;
    size_t room = sizeof piece;
    bool stuck = iconv(converter, &from, &unread, &to, &room) == (size_t)-1 && errno != E2BIG;
    if (throng_bytes_append(&text, piece, sizeof piece - room)) break;
    if (!stuck) continue;
    if (unread < unit || throng_bytes_append(&text, REPLACEMENT, strlen(REPLACEMENT))) break;
    from += unit, unread -= unit;
  }
  iconv_close(converter);
  return text;
}

Source open_source(const char *path) {
  Source source = {.line = 1, .column = 1};
  throng_bytes file = {0};
  struct stat status;
  if (stat(path, &status) || !S_ISREG(status.st_mode)) return source;
  if (!throng_read_file(path, NULL, &file, NULL) && file.size) source.text = as_utf8(&file);
  throng_bytes_release(&file);
  return source;
}

void close_source(Source *source) {
  throng_bytes_release(&source->text);
  *source = (Source){0};
}

static bool continues(char byte) { return (byte & 0xC0) == 0x80; }
static bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

/* Counts as the readers do: in characters, of which a byte order mark is one. */
static void advance(Source *source, uint32_t line, uint32_t column) {
  const char *text = source->text.data;
  while (source->offset < source->text.size) {
    char byte = text[source->offset];
    if (source->line == line && (source->column >= column || ends_line(byte))) return;
    do source->offset++;
    while (continues(text[source->offset]));
    if (byte == '\r' && text[source->offset] == '\n') source->offset++;
    source->line += ends_line(byte);
    source->column = ends_line(byte) ? 1 : source->column + 1;
  }
}

/* These would reorder what the terminal shows. */
static bool sets_direction(wchar_t code) {
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* Returns how many cells of a terminal that took. Standard error has no buffer of its own. */
static int print_safely(const char *text, const char *end) {
  throng_bytes safe = {0};
  int cells = 0;
  while (text < end) {
    wchar_t code = 0;
    size_t size = mbrtowc(&code, text, (size_t)(end - text), &(mbstate_t){0});
    if (size == 0 || size > (size_t)(end - text)) size = 1, code = 0;
    int width = code && !sets_direction(code) ? wcwidth(code) : -1;
    const char *stand_in = code == '\t' ? " " : REPLACEMENT;
    throng_bytes_append(&safe, width < 0 ? stand_in : text, width < 0 ? strlen(stand_in) : size);
    cells += width < 0 ? 1 : width;
    text += size;
  }
  if (safe.size) (void)fputs(safe.data, stderr);
  throng_bytes_release(&safe);
  return cells;
}

void print_line_safely(const char *text) {
  print_safely(text, text + strlen(text));
  (void)fputc('\n', stderr);
}

void print_excerpt(Source *source, uint32_t line, uint32_t column) {
  advance(source, line, column);
  if (!source->text.size || source->line != line) return;
  const char *first = source->text.data, *last = first + source->text.size;
  const char *caret = first + source->offset, *start = caret, *end = caret;
  if (strncmp(first, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 && caret > first)
    first += strlen(BYTE_ORDER_MARK);
  while (start > first && !ends_line(start[-1]) &&
         (caret - start < BYTES_BEFORE || continues(*start)))
    start--;
  while (end < last && !ends_line(*end) && (end - caret < BYTES_AFTER || continues(*end))) end++;
  const char *before = start > first && !ends_line(start[-1]) ? "..." : "";

  int margin = fprintf(stderr, "%5u", line);
  fprintf(stderr, " | %s", before);
  int cells = (int)strlen(before) + print_safely(start, caret);
  print_safely(caret, end);
  fprintf(stderr, "%s\n%*s | %*s^\n", end < last && !ends_line(*end) ? "..." : "", margin, "",
          cells, "");
}
