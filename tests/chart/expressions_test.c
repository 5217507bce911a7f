/* Each expression must give the same value when the compiler folds it and when agents run it, on
   every instruction set. */
#include <math.h>

#include "support/rig.h"

RIG_SUITE(expressions);

/* Enough for whole vectors and a ragged end. */
enum { AGENTS = 67 };

typedef struct Example {
  const char *a, *b; /* initial values of the columns that `text` reads */
  const char *text;
  double wanted;
} Example;

static void expect_everywhere(const Example *e, const char *column, double wanted) {
  for (uint32_t slot = 0; slot < AGENTS; slot++) {
    double got = value(slot, column);
    bool same = isnan(wanted) ? isnan(got) : got == wanted && !signbit(got) == !signbit(wanted);
    cr_expect(same, "%s with a = %s, b = %s: %s is %.17g on %s, not %.17g", e->text, e->a, e->b,
              column, got, throng_isa_name(world_desc.isa), wanted);
    if (!same) return;
  }
}

static void check_example(throng_type operands, throng_type result, const Example *e) {
  COLUMN("a", .type = operands, .initial = e->a);
  COLUMN("b", .type = operands, .initial = e->b);
  COLUMN("folded", .type = result, .initial = e->text);
  COLUMN("computed", .type = result);
  COLUMN("truthy", .type = THRONG_BOOL, .initial = e->text);
  COLUMN("guarded", .type = THRONG_BOOL);
  throng_state testing = STATE("Testing", .on_entry = THRONG_ACTIONS(ASSIGN("computed", e->text)));
  TRANSITION(testing, .cond = e->text, .target = "Passed");
  STATE("Passed", .on_entry = THRONG_ACTIONS(ASSIGN("guarded", "true")));
  start(AGENTS);
  expect_everywhere(e, "folded", e->wanted);
  expect_everywhere(e, "computed", e->wanted);
  expect_everywhere(e, "guarded", value(0, "truthy"));
  rig_reset();
}

static void check_examples(throng_type operands, throng_type result, const Example *examples,
                           size_t count) {
  FOR_EACH_ISA (isa) {
    world_desc.isa = isa;
    for (size_t i = 0; i < count; i++) check_example(operands, result, &examples[i]);
  }
}

#define CHECK(operands, result, ...) \
  check_examples(operands, result, (const Example[]){__VA_ARGS__}, \
                 sizeof((const Example[]){__VA_ARGS__}) / sizeof(Example))

/* clang-format off */

Test(expressions, operators_bind_as_in_ecmascript) {
  CHECK(THRONG_F64, THRONG_F64,
        {"2", "3", "a + b * 4", 14},
        {"2", "3", "(a + b) * 4", 20},
        {"2", "3", "10 - a - b", 5},
        {"2", "3", "12 / a / b", 2},
        {"2", "3", "-a * -b", 6},
        {"2", "3", "a < b == b < 4", 1},
        {"2", "3", "a > 1 || b > 9 && a > 9", 1},
        {"2", "3", "a > b ? 1 : a == b ? 2 : 3", 3},
        {"2", "3", "a === 2 && b !== 2", 1},
        {"0", "0", "1.5e2 + .5", 150.5});
}

Test(expressions, logic_gives_an_operand) {
  CHECK(THRONG_F64, THRONG_F64,
        {"0", "3", "a || b", 3},
        {"2", "3", "a || b", 2},
        {"2", "3", "a && b", 3},
        {"0", "3", "a && b", 0},
        {"0 / 0", "3", "a || b", 3},
        {"0 / 0", "0", "!a", 1},
        {"-0", "0", "!a", 1});
}

Test(expressions, signed_integers_wrap) {
  CHECK(THRONG_I32, THRONG_F64,
        {"2147483647", "1", "a + b", INT32_MIN},
        {"2147483647", "0", "a + 1", INT32_MIN},
        {"-2147483648", "1", "a - b", INT32_MAX},
        {"65536", "65537", "a * b", 65536},
        {"-2147483648", "0", "-a", INT32_MIN},
        {"-2147483648", "0", "Math.abs(a)", INT32_MIN});
}

Test(expressions, unsigned_integers_wrap) {
  CHECK(THRONG_U32, THRONG_F64,
        {"4294967295", "2", "a + b", 1},
        {"0", "1", "a - b", UINT32_MAX},
        {"4294967295", "4294967295", "a * b", 1},
        {"4294967295", "1", "a > b", 1},
        {"4294967295", "10", "a % b", 5});
}

Test(expressions, integer_division_is_floating_and_never_traps) {
  CHECK(THRONG_I32, THRONG_F64,
        {"7", "2", "a / b", 3.5},
        {"7", "0", "a / b", INFINITY},
        {"0", "0", "a / b", NAN},
        {"-7", "2", "a % b", -1},
        {"7", "-2", "a % b", 1},
        {"7", "0", "a % b", 0},
        {"-2147483648", "-1", "a % b", 0});
}

Test(expressions, a_literal_that_does_not_fit_widens_the_operation) {
  CHECK(THRONG_U32, THRONG_F64,
        {"3", "0", "a * 0.5", 1.5},
        {"2", "0", "a < 2.5", 1},
        {"2", "0", "a == 2.5", 0},
        {"2", "0", "a > -1", 1},
        {"4294967295", "0", "a < 4294967296", 1});
}

Test(expressions, f32_rounds_after_each_operation) {
  CHECK(THRONG_F32, THRONG_F64,
        {"16777216", "1", "a + b - a", 0},
        {"0.1", "0", "a == 0.1", 1},
        {"1", "3", "a / b", (double)(1.0F / 3.0F)},
        {"3e38", "10", "a * b", INFINITY});
}

Test(expressions, floats_keep_nan_and_negative_zero) {
  static const Example examples[] = {
      {"0 / 0", "0", "a == a", 0},
      {"0 / 0", "0", "a != a", 1},
      {"0 / 0", "0", "a < 1 || a >= 1", 0},
      {"0 / 0", "0", "!(a < 1)", 1},
      {"0", "0", "-a", -0.0},
      {"-0", "0", "a == b", 1},
      {"-0", "0", "a >= 0", 1},
      {"-0", "0", "a < 0", 0},
      {"-0", "0", "a + 0", 0},
      {"1", "-0", "a / b", -INFINITY},
      {"1 / 0", "0", "a * 0", NAN},
      {"5.5", "2", "a % b", 1.5},
      {"-4", "2", "a % b", -0.0},
      {"5", "0", "a % b", NAN},
      {"5", "1 / 0", "a % b", 5}};
  check_examples(THRONG_F32, THRONG_F32, examples, COUNT_OF(examples));
  check_examples(THRONG_F64, THRONG_F64, examples, COUNT_OF(examples));
}

Test(expressions, float_to_integer_truncates_and_saturates) {
  CHECK(THRONG_F64, THRONG_I32,
        {"2.9", "0", "a", 2},
        {"-2.9", "0", "a", -2},
        {"1e10", "0", "a", INT32_MAX},
        {"-1 / 0", "0", "a", INT32_MIN},
        {"0 / 0", "0", "a", 0});
  CHECK(THRONG_F32, THRONG_U32,
        {"3e9", "0", "a", 3e9},
        {"1e10", "0", "a", UINT32_MAX},
        {"-2.5", "0", "a", 0},
        {"0 / 0", "0", "a", 0});
}

Test(expressions, math_functions_follow_ecmascript) {
  static const Example examples[] = {
      {"-2.5", "0", "Math.abs(a)", 2.5},
      {"-2.5", "0", "Math.floor(a)", -3},
      {"-0.5", "0", "Math.ceil(a)", -0.0},
      {"-2.75", "0", "Math.trunc(a)", -2},
      {"2.5", "0", "Math.round(a)", 3},
      {"-2.5", "0", "Math.round(a)", -2},
      {"-0.25", "0", "Math.round(a)", -0.0},
      {"-7", "0", "Math.sign(a)", -1},
      {"-0", "0", "Math.sign(a)", -0.0},
      {"0 / 0", "0", "Math.sign(a)", NAN},
      {"2.25", "0", "Math.sqrt(a)", 1.5},
      {"-1", "0", "Math.sqrt(a)", NAN},
      {"2", "3", "Math.max(a, b)", 3},
      {"2", "3", "Math.min(a, b, 1)", 1},
      {"1", "0 / 0", "Math.min(a, b)", NAN},
      {"0 / 0", "1", "Math.max(a, b)", NAN},
      {"0", "-0", "Math.min(a, b)", -0.0},
      {"-0", "0", "Math.max(a, b)", 0},
      {"-2", "0", "Math.pow(a, 3)", -8},
      {"2", "0", "Math.pow(a, -2)", 0.25},
      {"0 / 0", "0", "Math.pow(a, 0)", 1}};
  check_examples(THRONG_F32, THRONG_F32, examples, COUNT_OF(examples));
  check_examples(THRONG_F64, THRONG_F64, examples, COUNT_OF(examples));
  CHECK(THRONG_F64, THRONG_F64, {"0.49999999999999994", "0", "Math.round(a)", 0});
}

Test(expressions, math_functions_take_integers) {
  CHECK(THRONG_I32, THRONG_F64,
        {"-3", "2", "Math.min(a, b)", -3},
        {"-3", "0", "Math.sign(a)", -1},
        {"-3", "0", "Math.floor(a)", -3},
        {"-3", "0", "Math.pow(a, 3)", -27},
        {"2", "0", "Math.sqrt(a)", 1.4142135623730951});
}

Test(expressions, a_bool_counts_as_zero_or_one) {
  CHECK(THRONG_BOOL, THRONG_F64,
        {"true", "true", "a + b", 2},
        {"true", "false", "a > b", 1},
        {"2", "0", "a == true", 1});
}

Test(expressions, a_symbol_is_true_unless_empty) {
  CHECK(THRONG_SYMBOL, THRONG_BOOL,
        {"'calm'", "''", "a ? true : false", 1},
        {"'calm'", "''", "!b", 1},
        {"'calm'", "\"calm\"", "a == b", 1},
        {"'calm'", "'wild'", "a == b", 0},
        {"''", "'wild'", "(a || b) == 'wild'", 1});
}

/* clang-format on */

Test(expressions, a_no_break_space_is_a_space) {
  COLUMN("h\xC3\xA9", .initial = "2");
  COLUMN("sum", .initial = "\xC2\xA0h\xC3\xA9\xC2\xA0+\xE3\x80\x80 1\xE2\x80\xAF");
  STATE("Only");
  start(1);
  cr_assert_eq(value(0, "sum"), 3);
}
