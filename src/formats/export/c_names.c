#include "c_names.h"

#include "formats/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789ABCDEF"
#define SUFFIX_FORM "_x01234567"

/* Keywords of C and C++, and the lower-case macros of compilers and system headers. */
static const char taken_words[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await"
    " co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float"
    " for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator"
    " or or_eq private protected public register reinterpret_cast requires restrict return short"
    " signed sizeof static static_assert static_cast struct switch template this thread_local throw"
    " true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void"
    " volatile while xor xor_eq"
    " basename cdecl complex environ errno far hyper i386 imaginary interface linux"
    " math_errhandling mips near noreturn pascal sched_priority small sparc stderr stdin stdout sun"
    " unix ";

/* Throng's types, and struct members that POSIX headers define as macros. */
static const char *const taken_prefixes[] = {"throng_", "d_",  "h_",  "s6_",
                                             "sa_",     "si_", "st_", "sigev_"};

static bool is_digit(uint32_t code) { return code >= '0' && code <= '9'; }
static bool is_capital(uint32_t code) { return code >= 'A' && code <= 'Z'; }
static bool is_letter(uint32_t code) { return is_capital(code) || (code >= 'a' && code <= 'z'); }

static char *append_stem(char *start, char *end, const char *name) {
  bool separated = true;
  for (Character next; *name; name += next.size) {
    next = tg_first_character(name);
    char word[16] = {(char)next.code};
    if (next.code == '*') memcpy(word, "any", sizeof "any");
    if (next.code >= 0x80) (void)snprintf(word, sizeof word, "u%04X", (unsigned)next.code);
    bool kept = word[1] || is_letter(next.code) || is_digit(next.code);
    if (kept && separated && end > start) *end++ = '_';
    for (const char *at = word; kept && *at; at++) *end++ = *at;
    separated = !kept;
  }
  return end;
}

/* It has room for a mark at either end, and for a suffix. */
static char *joined_stem(Scratch *scratch, const char *owner, const char *name) {
  enum { MOST_PER_BYTE = sizeof "_u00FF" - 1, SPARE = sizeof "_unnamed_" SUFFIX_FORM };
  char *stem =
      tg_scratch_allocate(scratch, (strlen(owner) + strlen(name)) * MOST_PER_BYTE + SPARE, 1);
  if (stem) append_stem(stem, append_stem(stem, stem, owner), name);
  return stem;
}

char *tg_c_stem(Scratch *scratch, const char *name) { return joined_stem(scratch, "", name); }

/* Any name with a capital first might be a macro, and any that ends in _t a type. */
static bool may_be_taken(const char *word) {
  size_t length = strlen(word);
  if (is_capital((uint8_t)*word) || (length > 2 && strcmp(word + length - 2, "_t") == 0))
    return true;
  for (size_t i = 0; i < sizeof taken_prefixes / sizeof *taken_prefixes; i++)
    if (strncmp(word, taken_prefixes[i], strlen(taken_prefixes[i])) == 0) return true;
  for (const char *at = taken_words; (at = strstr(at + 1, word));)
    if (at[-1] == ' ' && at[length] == ' ') return true;
  return false;
}

static void fit_as_member(char *word) {
  size_t length = strlen(word);
  if (is_digit((uint8_t)*word)) {
    memmove(word + 1, word, length);
    *word = '_';
  } else if (may_be_taken(word)) {
    word[length] = '_';
  }
}

static bool looks_suffixed(const char *word) {
  const char *last = strrchr(word, '_');
  return last && last[1] == 'x' && strlen(last) == strlen(SUFFIX_FORM) &&
         !last[2 + strspn(last + 2, HEX_DIGITS)];
}

/* It depends on the name alone, so it lasts through edits of the chart. */
static void add_suffix(const CName *name) {
  uint64_t hash = throng_symbol_of(name->owner) * 31 + throng_symbol_of(name->name);
  char *end = name->identifier + strlen(name->identifier);
  (void)snprintf(end - (end[-1] == '_'), sizeof SUFFIX_FORM, "_x%08X",
                 (unsigned)(uint32_t)(hash ^ hash >> 32));
}

static int compare_identifiers(const void *a, const void *b) {
  return strcmp(((const CName *)a)->identifier, ((const CName *)b)->identifier);
}

static bool is_verbatim(const CName *name) {
  return !name->owner && strcmp(name->name, name->identifier) == 0;
}

/* No identifier without a suffix may look as if it had one, so one round settles all clashes. */
static void separate(CName *sorted, size_t count) {
  for (size_t start = 0, end = 0; start < count; start = end) {
    while (end < count && compare_identifiers(&sorted[start], &sorted[end]) == 0) end++;
    for (const CName *name = sorted + start; name < sorted + end; name++)
      if ((end - start > 1 && !is_verbatim(name)) || looks_suffixed(name->identifier))
        add_suffix(name);
  }
}

bool tg_choose_identifiers(Scratch *scratch, CName *names, size_t count, bool are_members) {
  CName *sorted = tg_scratch_allocate(scratch, count, sizeof *sorted);
  if (!sorted) return false;
  for (size_t i = 0; i < count; i++) {
    char *word = joined_stem(scratch, names[i].owner ? names[i].owner : "", names[i].name);
    if (!word) return false;
    if (!*word) memcpy(word, "unnamed", sizeof "unnamed");
    if (are_members) fit_as_member(word);
    names[i].identifier = word;
    sorted[i] = names[i];
  }
  qsort(sorted, count, sizeof *sorted, compare_identifiers);
  separate(sorted, count);
  qsort(sorted, count, sizeof *sorted, compare_identifiers);
  for (size_t i = 1; i < count; i++)
    if (compare_identifiers(&sorted[i - 1], &sorted[i]) == 0)
      tg_fail_text(scratch->text, THRONG_BAD_CHART, THRONG_PROBLEM_DUPLICATE,
                   "'%.200s' and '%.200s' give the same identifier; rename one", sorted[i - 1].name,
                   sorted[i].name);
  return !scratch->text->status;
}

/* Compilers warn of the marks that change the direction of text. */
static bool shows_plainly(Character character) {
  uint32_t code = character.code;
  return character.valid && code >= 0xA0 && !(code >= 0x200E && code <= 0x202E) &&
         !(code >= 0x2066 && code <= 0x2069);
}

/* Strings stay ASCII, so that they mean the same bytes in any source character set. */
static void write_quoted(Text *text, const char *name, bool in_comment) {
  tg_write(text, "\"");
  for (const char *at = name; *at;) {
    Character next = tg_first_character(at);
    bool touches_star = at[1] == '*' || (at > name && at[-1] == '*');
    bool is_ascii = next.code >= ' ' && next.code < 0x7F && !(*at == '/' && touches_star);
    bool plain = is_ascii || (in_comment && shows_plainly(next));
    if (*at == '"' || *at == '\\' || (*at == '?' && at > name && at[-1] == '?'))
      tg_write(text, "\\");
    if (plain)
      tg_write_slice(text, at, next.size);
    else
      tg_write_format(text, "\\%03o", (uint8_t)*at);
    at += plain ? next.size : 1;
  }
  tg_write(text, "\"");
}

void tg_write_c_string(Text *text, const char *name) { write_quoted(text, name, false); }
void tg_write_c_remark(Text *text, const char *name) { write_quoted(text, name, true); }
