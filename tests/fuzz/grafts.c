/* Mutations of XML and JSON that keep it well formed, as few changes of bytes do: each deletes,
   copies or replaces a whole piece. */
#include "fuzz.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);

/* Each gives the length of the piece that starts at `at`, or 0. It may look one byte back. */
typedef size_t Measure(const char *at);

static size_t quoted(const char *at) {
  const char *end = *at == '"' && strchr("={[,: ", at[-1]) ? strchr(at + 1, '"') : NULL;
  return end ? (size_t)(end + 1 - at) : 0;
}

static size_t attribute(const char *at) {
  size_t name = *at == ' ' ? 1 + strspn(at + 1, "abcdefghijklmnopqrstuvwxyz:") : 0;
  return name > 1 && at[name] == '=' ? name + 1 + quoted(at + name + 1) : 0;
}

static size_t element(const char *at) {
  if (*at != '<' || !isalpha((unsigned char)at[1])) return 0;
  int depth = 0;
  for (const char *next = at; *next; next += quoted(next) ? quoted(next) : 1) {
    if (*next == '<' && next[1] != '!') depth += next[1] == '/' ? -1 : 1;
    if (*next == '>' && (depth -= next[-1] == '/') == 0) return (size_t)(next + 1 - at);
  }
  return 0;
}

static size_t rest_of_member(const char *at) {
  int depth = 0;
  for (const char *next = at; *next; next += quoted(next) ? quoted(next) : 1) {
    if (depth == 0 && strchr(",}]", *next)) return (size_t)(next - at);
    depth += (*next == '{' || *next == '[') - (*next == '}' || *next == ']');
  }
  return 0;
}

static size_t value(const char *at) {
  return at[-1] == ':' || at[-1] == '[' ? rest_of_member(at) : 0;
}

/* With the comma that follows it. */
static size_t member(const char *at) {
  size_t length = quoted(at) && at[quoted(at)] == ':' ? rest_of_member(at) : 0;
  return length && at[length] == ',' ? length + 1 : 0;
}

typedef struct {
  size_t first, length;
} Piece;

static Piece find_piece(const char *text, Measure *measure, Choices *choices) {
  size_t size = strlen(text), start = choose_below(choices, (uint32_t)size);
  for (size_t i = 0; i < size; i++) {
    size_t at = (start + i) % size, length = at ? measure(text + at) : 0;
    if (length) return (Piece){at, length};
  }
  return (Piece){0};
}

/* Returns the new size, or 0 if there is no room. */
static size_t replace(uint8_t *data, size_t size, size_t room, Piece piece, const void *with,
                      size_t length) {
  if (size - piece.length + length > room) return 0;
  size_t end = piece.first + piece.length;
  memmove(data + piece.first + length, data + end, size - end);
  memcpy(data + piece.first, with, length);
  return size - piece.length + length;
}

static size_t graft(uint8_t *data, size_t size, size_t room, const uint8_t *other,
                    size_t other_size, Choices *choices) {
  static Measure *const xml[] = {quoted, attribute, element};
  static Measure *const json[] = {quoted, value, member};
  char *text = strndup((const char *)data, size), *donor = strndup((const char *)other, other_size);
  Measure *measure = *text == '{' ? CHOOSE(choices, json) : CHOOSE(choices, xml);
  Piece place = find_piece(text, measure, choices), scion = find_piece(donor, measure, choices);
  uint32_t change = measure == quoted || measure == value ? 0 : choose_below(choices, 4);
  if (change == 1) scion.length = 0;
  if (change > 1) place.length = 0;
  size_t grafted =
      place.first ? replace(data, size, room, place, donor + scion.first, scion.length) : 0;
  free(text);
  free(donor);
  return grafted;
}

static size_t mutate_within_quotes(uint8_t *data, size_t size, size_t room, Choices *choices) {
  uint8_t inside[128];
  char *text = strndup((const char *)data, size);
  Piece piece = find_piece(text, quoted, choices);
  free(text);
  if (piece.length <= 2 || piece.length > sizeof inside) return 0;
  piece = (Piece){piece.first + 1, piece.length - 2};
  memcpy(inside, data + piece.first, piece.length);
  return replace(data, size, room, piece, inside,
                 LLVMFuzzerMutate(inside, piece.length, sizeof inside));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  Choices choices = choices_for(&seed, sizeof seed);
  uint32_t way = choose_below(&choices, 8);
  size_t mutated = 0;
  if (way < 5) mutated = graft(data, size, room, data, size, &choices);
  if (way == 5) mutated = mutate_within_quotes(data, size, room, &choices);
  return mutated ? mutated : LLVMFuzzerMutate(data, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed) {
  Choices choices = choices_for(&seed, sizeof seed);
  return size <= room ? graft(memcpy(out, data, size), size, room, other, other_size, &choices) : 0;
}
