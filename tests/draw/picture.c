#include "picture.h"

#include <criterion/criterion.h>
#include <expat.h>
#include <stdio.h>
#include <string.h>
#include <throng/draw.h>

typedef struct {
  throng_bytes words;
  bool in_text;
  bool awaits_shape; /* a state's group has just begun */
} Reader;

throng_chart *build_or_fail(throng_builder *builder) {
  throng_error error;
  throng_chart *chart = throng_build(builder, &error);
  cr_assert(chart, "%s", error.text);
  throng_builder_destroy(builder);
  return chart;
}

throng_chart *chart_of(const char *scxml) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_text(builder, scxml, strlen(scxml), NULL);
  return build_or_fail(builder);
}

static const char *attribute(const char **pairs, const char *name) {
  for (; *pairs; pairs += 2)
    if (strcmp(pairs[0], name) == 0) return pairs[1];
  return "";
}

static void on_start(void *context, const char *name, const char **pairs) {
  Reader *reader = context;
  char word[32];
  snprintf(word, sizeof word, " %s ", name);
  if (!strstr(" svg g path polygon ellipse text ", word)) cr_assert_fail("<%s> in a picture", name);
  if (reader->awaits_shape && *attribute(pairs, "fill") != '#')
    cr_assert_fail("a state starts with no filled shape");
  reader->awaits_shape = *attribute(pairs, "id") == 's';
  reader->in_text = strcmp(name, "text") == 0;
}

static void on_text(void *context, const char *text, int size) {
  Reader *reader = context;
  if (reader->in_text) throng_bytes_append(&reader->words, text, (size_t)size);
}

static void on_end(void *context, const char *name) {
  (void)name;
  on_text(context, "\n", 1);
  ((Reader *)context)->in_text = false;
}

static throng_bytes read_words(const throng_bytes *svg) {
  Reader reader = {0};
  XML_Parser parser = XML_ParserCreate(NULL);
  XML_SetUserData(parser, &reader);
  XML_SetElementHandler(parser, on_start, on_end);
  XML_SetCharacterDataHandler(parser, on_text);
  cr_assert(XML_Parse(parser, svg->data, (int)svg->size, 1), "%s", (char *)svg->data);
  XML_ParserFree(parser);
  return reader.words;
}

static bool is_implied(throng_location where) {
  return where.file && strstr(where.file, "(implied)");
}

static void expect_groups(const throng_chart *chart, const char *svg) {
  char mark[64];
  for (throng_state id = 1; throng_state_about(chart, id); id++) {
    if (is_implied(throng_state_about(chart, id)->desc->where)) continue;
    snprintf(mark, sizeof mark, "<g id=\"s%u\"", id);
    if (!strstr(svg, mark)) cr_assert_fail("no %s", mark);
  }
  for (throng_transition id = 1; throng_transition_about(chart, id); id++) {
    if (is_implied(throng_transition_about(chart, id)->desc->where)) continue;
    snprintf(mark, sizeof mark, "class=\"edge t%u\"", id);
    if (throng_transition_about(chart, id)->targets.count && strstr(svg, mark)) continue;
    snprintf(mark, sizeof mark, "class=\"t%u\"", id);
    if (!strstr(svg, mark)) cr_assert_fail("no %s", mark);
  }
}

throng_bytes words_drawn(throng_chart *chart) {
  throng_bytes dot = {0}, svg = {0};
  throng_error error;
  cr_assert_eq(throng_write_dot(chart, &dot, &error), THRONG_OK, "%s", error.text);
  cr_assert_eq(throng_draw_svg(dot.data, &svg, &error), THRONG_OK, "%s", error.text);
  expect_groups(chart, svg.data);
  throng_bytes words = read_words(&svg);
  throng_bytes_release(&dot);
  throng_bytes_release(&svg);
  throng_chart_destroy(chart);
  return words;
}
