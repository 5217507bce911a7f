/* The tokens of ECMAScript expressions. */
#include "chart/expression.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Operand tg_reject(Parser *p, throng_problem problem, const char *format, ...) {
  enum { LONGEST_QUOTE = 120 };
  if (!p->failed) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    int shown = (int)strcspn(p->source, "\r\n");
    shown = MIN(shown, LONGEST_QUOTE);
    while ((p->source[shown] & 0xC0) == 0x80 && shown) shown--; /* not within a character */
    tg_fail(p->c, problem, p->scope.where, "in \"%.*s%s\": %s", shown, p->source,
            p->source[shown] ? "..." : "", cause);
  }
  /* A trial round must see the whole text: what follows may settle the type that is missing. */
  if (!p->c->trial || problem != THRONG_PROBLEM_TYPE) {
    p->next = "";
    p->token = (Token){.kind = TOKEN_END};
  }
  p->failed = true;
  Operand stand_in = tg_literal(p, 0);
  stand_in.is_null = stand_in.is_broken = true;
  return stand_in;
}

Operand tg_unexpected(Parser *p, const char *wanted) {
  static const char *const needs_engine[][2] = {
      {"[", "arrays need a script engine: use a column for each value"},
      {"{", "objects need a script engine: use a column for each member"},
      {"++", "an expression cannot change a column: use an assign action"},
      {"--", "an expression cannot change a column: use an assign action"},
      {"=", "an expression cannot assign: compare with ==, or use an assign action"}};
  if (p->token.kind == TOKEN_END)
    return tg_reject(p, THRONG_PROBLEM_SYNTAX, "expected %s, but the expression ends", wanted);
  for (size_t i = 0; i < LENGTH(needs_engine); i++)
    if (tg_slice_is(p->token.text, needs_engine[i][0]))
      return tg_reject(p, THRONG_PROBLEM_UNSUPPORTED, "%s", needs_engine[i][1]);
  return tg_reject(p, THRONG_PROBLEM_SYNTAX, "expected %s, but found '%.*s'", wanted,
                   SLICE_ARGUMENTS(p->token.text));
}

static bool starts_name(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' || (c & 0x80);
}

/* The bytes of a space, or 0. Text that was pasted from a page or a document has the wider ones,
   which ECMAScript takes as spaces too. */
static size_t space_at(const char *text) {
  static const char *const spaces[] = {"\xC2\xA0", "\xE2\x80\x89", "\xE2\x80\xAF", "\xE3\x80\x80",
                                       "\xEF\xBB\xBF"};
  for (size_t i = 0; *text & 0x80 && i < LENGTH(spaces); i++)
    if (!strncmp(text, spaces[i], strlen(spaces[i]))) return strlen(spaces[i]);
  return is_space(*text);
}

static const char *start_of_token(const char *text) {
  while (space_at(text)) text += space_at(text);
  return text;
}

static const char *end_of_name(const char *text) {
  while ((starts_name(*text) && !space_at(text)) || is_digit(*text)) text++;
  return text;
}

static const char *read_number(const char *start, double *value) {
  if (start[0] != '0' || (start[1] | 0x20) != 'x') return tg_read_decimal(start, 0, value);
  char *end = NULL;
  *value = (double)strtoull(start, &end, 16);
  return end;
}

static const char *read_string(Parser *p, const char *start) {
  static const char written[] = "nrt\\'\"`/", meant[] = "\n\r\t\\'\"`/";
  const char *end = tg_closing_quote(start);
  if (!end) {
    tg_reject(p, THRONG_PROBLEM_SYNTAX, "a string has no closing quote");
    return NULL;
  }
  char *text = NEW(&p->c->scratch, char, (size_t)(end - start));
  p->token.string = text;
  for (const char *at = start + 1; at < end; at++) {
    const char *escape = *at == '\\' ? strchr(written, *++at) : at;
    if (!escape) {
      tg_reject(p, THRONG_PROBLEM_SYNTAX, "unknown escape \\%c: write the character itself", *at);
      return NULL;
    }
    *text++ = *(escape == at ? at : &meant[escape - written]);
  }
  return end + 1;
}

static const char *end_of_mark(const char *start) {
  static const char *const longer[] = {
      "===", "!==", ">>>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "**", "++", "--"};
  for (size_t i = 0; i < LENGTH(longer); i++)
    if (!strncmp(start, longer[i], strlen(longer[i]))) return start + strlen(longer[i]);
  return start + 1;
}

void tg_advance(Parser *p) {
  enum { STEPS_FOR_A_TOKEN = 150 };
  const char *start = start_of_token(p->next), *end = start;
  Token *token = &p->token;
  *token = (Token){.kind = TOKEN_END};
  if (is_digit(start[*start == '.'])) {
    token->kind = TOKEN_NUMBER;
    end = read_number(start, &token->number);
  } else if (starts_name(*start)) {
    token->kind = TOKEN_NAME;
    end = end_of_name(start);
    token->string = tg_arena_slice(&p->c->scratch, start, (size_t)(end - start));
  } else if (*start == '\'' || *start == '"' || *start == '`') {
    token->kind = *start == '`' ? TOKEN_NAME : TOKEN_STRING;
    end = read_string(p, start);
    if (!end) return;
  } else if (*start) {
    token->kind = TOKEN_MARK;
    end = end_of_mark(start);
  }
  token->text = (Slice){start, (size_t)(end - start)};
  tg_spend(&p->c->scratch, STEPS_FOR_A_TOKEN + (uint64_t)(end - p->next));
  p->next = end;
}

bool tg_accept(Parser *p, const char *mark) {
  if (p->token.kind != TOKEN_MARK || !tg_slice_is(p->token.text, mark)) return false;
  tg_advance(p);
  return true;
}

void tg_expect(Parser *p, const char *mark) {
  const char quoted[] = {'\'', *mark, '\'', '\0'};
  if (!tg_accept(p, mark)) tg_unexpected(p, quoted);
}

const char *tg_accept_member(Parser *p) {
  if (!tg_accept(p, ".")) return "";
  const char *name = p->token.kind == TOKEN_NAME ? p->token.string : "";
  if (*name)
    tg_advance(p);
  else
    tg_unexpected(p, "a name");
  return name;
}
