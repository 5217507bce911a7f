/* In a locale with a decimal comma, or with Turkish casing, all reads and writes as it does in "C".
 */
#include "faults/inn.h"

#include <criterion/criterion.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#ifdef WITH_DRAW
#include <throng/draw.h>
#endif

static void use_locale(const char *name) {
  cr_assert_eq(setenv("LOCPATH", SCRATCH, 1), 0);
  cr_assert_not_null(setlocale(LC_ALL, name), "no locale %s", name);
  cr_assert_str_eq(localeconv()->decimal_point, strcmp(name, "C") ? "," : ".");
}

static void expect_alike(void (*work)(throng_bytes *text), const char *sample) {
  static const char *const names[] = {"de_DE.UTF-8", "tr_TR.ISO-8859-9"};
  throng_bytes wanted = {0};
  work(&wanted);
  cr_expect_not_null(strstr(wanted.data, sample), "no %s in %s", sample, (char *)wanted.data);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    throng_bytes got = {0};
    use_locale(names[i]);
    work(&got);
    cr_expect_str_eq(setlocale(LC_ALL, NULL), names[i]);
    size_t at = 0;
    while (at < got.size && at < wanted.size && ((char *)got.data)[at] == ((char *)wanted.data)[at])
      at++;
    cr_expect(at == got.size && at == wanted.size, "in %s, %.60s is %.60s", names[i],
              (char *)wanted.data + at, (char *)got.data + at);
    throng_bytes_release(&got);
  }
  throng_bytes_release(&wanted);
}

static void load_and_write(throng_bytes *text) {
  throng_error error = {0};
  cr_assert_eq(transcribe(CHARTS "top.scxml", text, &error), THRONG_OK, "%s", error.text);
}

Test(locale, charts) { expect_alike(load_and_write, "180.5"); }

static void live(throng_bytes *diary) {
  cr_assert_eq(spend_a_day(SCRATCH "/locale.throng", diary, NULL), THRONG_OK);
}

Test(locale, logs_and_hashes) { expect_alike(live, "1.224744871391589"); }

static void parse_and_format(throng_bytes *text) {
  float vector[2];
  throng_time time = 0;
  cr_assert_eq(throng_parse_value("1.5,-2.5E-7", THRONG_VEC2, vector), THRONG_OK);
  cr_assert_eq(throng_parse_value("1,5", THRONG_F32, vector), THRONG_BAD_ARGUMENT);
  cr_assert_eq(throng_parse_duration("1,5s", &time), THRONG_BAD_ARGUMENT);
  cr_assert(!throng_parse_duration("1.5s", &time) && time == 1500000);
  for (size_t i = 0; i < 2; i++) {
    throng_number_text number = throng_format_number(vector[i], THRONG_F32);
    cr_assert_eq(throng_bytes_append(text, number.text, strlen(number.text)), THRONG_OK);
  }
}

Test(locale, values) { expect_alike(parse_and_format, "1.5-2.5e-07"); }

#ifdef WITH_DRAW
/* No two clusters are siblings, since Graphviz orders those by their addresses. */
static void draw(throng_bytes *svg) {
  throng_bytes dot = {0};
  throng_error error = {0};
  throng_chart *chart = throng_load_chart(CHARTS "guest.scxml", NULL);
  cr_assert_eq(throng_write_dot(chart, &dot, NULL), THRONG_OK);
  cr_assert_eq(throng_draw_svg(dot.data, svg, &error), THRONG_OK, "%s", error.text);
  cr_assert_eq(throng_draw_svg("digraph {", svg, NULL), THRONG_BAD_ARGUMENT);
  throng_bytes_release(&dot);
  throng_chart_destroy(chart);
}

Test(locale, pictures) { expect_alike(draw, "0.125"); }
#endif
