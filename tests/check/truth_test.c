/* Agents play random charts, and must never do what a warning says that they cannot. */
#include "random_chart.h"
#include "verdict.h"

#include "property/dice.h"

#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

CHECK_SUITE(truth);

enum { CHARTS = 60, AGENTS = 32, STEPS = 24, MOST_LINES = 64 };

typedef struct {
  bool ran[MOST_LINES];
  bool survived[MOST_LINES]; /* an agent ran the line, and then ended that step unstopped */
} Lines;

static void note_lines(Lines *lines, const throng_world *world, const throng_population *agents) {
  throng_outputs outputs = throng_world_outputs(world);
  for (const throng_output *log = outputs.items; log < outputs.items + outputs.count; log++) {
    if (log->kind != THRONG_OUTPUT_LOG) continue;
    long line = strtol(log->text, NULL, 10);
    lines->ran[line] = true;
    lines->survived[line] |= throng_agent_phase(agents, log->agent) != THRONG_PHASE_STOPPED;
  }
}

static Lines play(const throng_chart *chart) {
  static const char *const events[] = {"a", "a.b", "c", "other"};
  throng_world *world = NULL;
  throng_population *agents = NULL;
  cr_assert_eq(throng_world_create(&(throng_world_desc){.microstep_limit = 60}, &world), THRONG_OK);
  cr_assert_eq(throng_population_create(world, &(throng_population_desc){chart}, &agents),
               THRONG_OK);
  cr_assert_eq(throng_spawn(agents, AGENTS, NULL), THRONG_OK);
  Lines lines = {0};
  Dice dice = {1};
  for (int step = 0; step < STEPS; step++) {
    for (uint32_t slot = 0; slot < AGENTS; slot++) {
      throng_event event = throng_find_event(chart, PICK(&dice, events));
      if (event && chance(&dice, 60))
        throng_send(agents, throng_agent_at(agents, slot), event, NULL, 0);
    }
    cr_assert_eq(throng_step(world, 700 * THRONG_MILLISECOND), THRONG_OK);
    note_lines(&lines, world, agents);
  }
  throng_world_destroy(world);
  return lines;
}

/* Returns how many claims it tested. */
static int try_chart(uint64_t seed) {
  char *text = random_scxml(seed, 3 + (int)(seed % 6));
  Outcome result = check_bytes(text, strlen(text));
  cr_assert_eq(result.exit_code, 0, "%s", result.err);
  throng_chart *chart = throng_load_chart("c.scxml", NULL);
  Lines lines = play(chart);
  int claims = 0;
  char *rest = result.err;
  for (const char *note; (note = strtok_r(rest, "\n", &rest));) {
    bool never = strstr(note, " is unreachable") || strstr(note, " is shadowed");
    if (!never && !strstr(note, " loop: ")) continue;
    long line = strtol(note + strlen("c.scxml:"), NULL, 10);
    cr_expect_not(never ? lines.ran[line] : lines.survived[line], "%s\n%s", note, text);
    claims++;
  }
  throng_chart_destroy(chart);
  free(text);
  return claims;
}

Test(truth, no_warning_is_a_false_alarm) {
  const char *more = getenv("THRONG_SEEDS");
  int charts = more ? (int)strtol(more, NULL, 10) : CHARTS, claims = 0;
  for (int seed = 0; seed < charts; seed++) claims += try_chart((uint64_t)seed);
  cr_expect_gt(claims, charts);
}
