#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "support/rig.h"

Test(durations, are_read_to_the_nearest_microsecond) {
  static const struct {
    const char *text;
    throng_time time;
  } cases[] = {{"0s", 0},        {"7us", 7},       {"300ms", 300000},    {"1.5 s", 1500000},
               {".5s", 500000},  {"0.4us", 0},     {"0.6us", 1},         {"0.0017ms", 2},
               {"4.35ms", 4350}, {"2.s", 2000000}, {"7200s", 7200000000}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    throng_time time = -1;
    EXPECT_OK(throng_parse_duration(cases[i].text, &time));
    cr_expect_eq(time, cases[i].time, "%s is %" PRId64, cases[i].text, time);
  }
}

Test(durations, that_are_malformed_change_nothing) {
  static const char *const texts[] = {"",     "s",     "5",    "-1s", "1h",
                                      "1,5s", "1s 2s", "NaNs", NULL,  "99999999999999999999s"};
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    throng_time time = 42;
    cr_expect_neq(throng_parse_duration(texts[i], &time), THRONG_OK, "case %zu", i);
    cr_expect_eq(time, 42);
  }
  EXPECT_STATUS(throng_parse_duration("1s", NULL), THRONG_BAD_ARGUMENT);
}

/* Hosts store symbols, so the hash must never change. */
Test(symbols, are_a_fixed_hash_of_their_text) {
  cr_expect_eq(throng_symbol_of(""), 0);
  cr_expect_eq(throng_symbol_of("a"), UINT64_C(0xaf63dc4c8601ec8c));
  cr_expect_neq(throng_symbol_of("ab"), throng_symbol_of("ba"));
}

Test(types, have_the_names_of_chart_files_and_the_sizes_of_c) {
  static const char *const names[] = {"bool", "i32", "u32", "f32", "f64", "symbol", "agent"};
  static const size_t sizes[] = {sizeof(bool), 4, 4, 4, 8, 8, 8};
  for (throng_type type = THRONG_BOOL; type <= THRONG_AGENT; type++) {
    cr_expect_str_eq(throng_type_name(type), names[type - THRONG_BOOL]);
    cr_expect_eq(throng_type_size(type), sizes[type - THRONG_BOOL]);
  }
  cr_expect_null(throng_type_name((throng_type)100));
}

Test(statuses, each_have_their_own_text) {
  for (int a = THRONG_LIMIT - 1; a <= THRONG_OK; a++)
    for (int b = a + 1; b <= THRONG_OK; b++)
      cr_expect_str_neq(throng_status_text(a), throng_status_text(b));
}

Test(bytes, may_be_appended_to_themselves) {
  throng_bytes bytes = {0};
  EXPECT_OK(throng_bytes_append(&bytes, "abcd", 4));
  for (int i = 0; i < 16; i++) EXPECT_OK(throng_bytes_append(&bytes, bytes.data, bytes.size));
  cr_assert_eq(bytes.size, 4 << 16);
  cr_expect_eq(strspn(bytes.data, "abcd"), bytes.size);
  throng_bytes_release(&bytes);
}

static const char *nearest(const char *typed) {
  static const char *const names[] = {"Idle", "Attack", "Attach", "Patrol", "Fleeing"};
  throng_suggestion suggestion = {.name = typed};
  for (size_t i = 0; i < COUNT_OF(names); i++) throng_suggest(&suggestion, names[i]);
  return suggestion.best ? suggestion.best : "nothing";
}

Test(suggestions, find_the_nearest_name) {
  cr_expect_str_eq(nearest("Atack"), "Attack");
  cr_expect_str_eq(nearest("Attachh"), "Attach");
  cr_expect_str_eq(nearest("Ptarol"), "Patrol");
  cr_expect_str_eq(nearest("IDLE"), "Idle");
}

Test(suggestions, stay_silent_when_nothing_is_close) {
  cr_expect_str_eq(nearest("Swim"), "nothing");
  cr_expect_str_eq(nearest(""), "nothing");
}

Test(values, typed_text_must_fit_its_type) {
  float vector[3] = {0};
  int32_t whole = 0;
  cr_assert_eq(throng_parse_value(" 1, -2.5e1,Infinity ", THRONG_VEC3, vector), THRONG_OK);
  cr_assert(vector[0] == 1 && vector[1] == -25 && isinf(vector[2]));
  cr_assert_eq(throng_parse_value("3.4028235e38", THRONG_F32, vector), THRONG_OK);
  cr_assert_eq(vector[0], 0x1.fffffep127F);
  cr_assert_eq(throng_parse_value("-2147483648", THRONG_I32, &whole), THRONG_OK);
  static const char *const bad[] = {"", "-", "1.5", "2147483648", "1,5", "NaN", "1 2", "truest"};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
    cr_assert_eq(throng_parse_value(bad[i], THRONG_I32, &whole), THRONG_BAD_ARGUMENT, "%s", bad[i]);
  cr_assert_eq(whole, INT32_MIN);
  cr_assert_eq(throng_parse_value("1e39", THRONG_F32, vector), THRONG_BAD_ARGUMENT);
  cr_assert_eq(throng_parse_value("1,2", THRONG_VEC3, vector), THRONG_BAD_ARGUMENT);
}
