/* A thread's rounding and flush-to-zero modes change no result, and are as they were afterwards. */
#include "jobs/crew.h"
#include "support/rig.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { JOBS = 3 };

static atomic_uint calls, skewed_calls;

static void check_mode(const throng_call *call) {
  (void)call;
  calls++;
  skewed_calls += !floats_are_default();
}

/* Rounding upwards changes the sum and the literal, and flushing changes the product. */
static void set_up(void) {
  rig_set_up();
  COLUMN("sum", .type = THRONG_F32, .initial = "1");
  COLUMN("tiny", .type = THRONG_F32, .initial = "1e-30");
  COLUMN("literal", .type = THRONG_F64, .initial = "0.3");
  COLUMN("folded", .type = THRONG_F64, .initial = "1e-300 * 1e-20 / 3");
  throng_actions work = THRONG_ACTIONS(ASSIGN("sum", "sum + tiny"), ASSIGN("tiny", "tiny * 1e-10"),
                                       {THRONG_LOG, .expr = "literal / 7"}, CALL("checkMode"));
  TRANSITION(STATE("Ready"), .event = "work", .target = "Done");
  STATE("Done", .on_entry = work);
  HOOK(THRONG_ON_NAME, .name = "checkMode", .callback = check_mode);
}

TestSuite(floats, .init = set_up, .fini = rig_tear_down);

static void expect_default_results(void) {
  cr_expect(calls > 0 && skewed_calls == 0);
  for (uint32_t slot = 0; slot < throng_slot_count(population); slot += BLOCK) {
    cr_expect_eq(value(slot, "sum"), 1);
    cr_expect_eq(value(slot, "tiny"), 1e-30f * 1e-10f);
    cr_expect_eq(value(slot, "literal"), 0.3);
    cr_expect_eq(value(slot, "folded"), 1e-300 * 1e-20 / 3);
  }
  cr_expect_str_eq(throng_world_outputs(world).items->text,
                   throng_format_number(0.3 / 7, THRONG_F64).text);
}

static void expect_mode_kept(void) {
  cr_expect(floats_are_skewed());
  restore_floats();
}

Test(floats, building_ignores_the_mode) {
  skew_floats();
  prepare(1);
  expect_mode_kept();
  deliver(0, "work");
  expect_default_results();
}

Test(floats, reading_and_writing_numbers_ignores_the_mode) {
  double wide = 0;
  float narrow = 0;
  throng_time duration = 0;
  skew_floats();
  EXPECT_OK(throng_parse_value("0.3", THRONG_F64, &wide));
  EXPECT_OK(throng_parse_value("0.7", THRONG_F32, &narrow));
  EXPECT_OK(throng_parse_duration("4000000000000000.1us", &duration));
  throng_number_text usual = throng_format_number(0.3, THRONG_F64);
  throng_number_text tiny = throng_format_number(1.5e-310, THRONG_F64);
  expect_mode_kept();
  cr_expect_eq(wide, 0.3);
  cr_expect_eq(narrow, 0.7f);
  cr_expect_eq(duration, 4000000000000000);
  cr_expect_eq(strtod(tiny.text, NULL), 1.5e-310);
  cr_expect_str_eq(usual.text, "0.3");
}

Test(floats, dispatching_ignores_the_mode) {
  prepare(1);
  skew_floats();
  cr_expect_eq(throng_dispatch(population, agent(0), MESSAGE("work")), 1);
  expect_mode_kept();
  run_for(0);
  expect_default_results();
}

Test(floats, a_pool_that_inherits_the_mode_ignores_it) {
  world_desc.threads = JOBS;
  prepare((size_t)JOBS * BLOCK);
  tell_all("work");
  skew_floats();
  run_for(0);
  expect_mode_kept();
  expect_default_results();
}

static void run_skewed(void *kept, uint32_t job) {
  throng_message work = {throng_find_event(chart, "work")};
  skew_floats();
  ((bool *)kept)[job] = (job || throng_job_dispatch(world, job, agent(0), &work) == 1) &&
                        !throng_run_jobs(world, job, 1) && floats_are_skewed();
}

Test(floats, jobs_ignore_the_mode_of_their_threads) {
  prepare((size_t)JOBS * BLOCK);
  tell_all("work");
  bool kept[JOBS];
  cr_assert_eq(throng_begin_step(world, 0), JOBS);
  on_threads(JOBS, run_skewed, kept);
  EXPECT_OK(throng_end_step(world));
  for (uint32_t job = 0; job < JOBS; job++) cr_expect(kept[job]);
  expect_default_results();
}
