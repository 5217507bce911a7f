#include "snapshot/copies.h"

#include <stdio.h>
#include <throng/formats.h>

uint64_t hash_of(const throng_world *of) {
  uint64_t hash = 0;
  EXPECT_OK(throng_hash(of, &hash));
  return hash;
}

throng_bytes save(const throng_world *of) {
  throng_bytes snapshot = {0};
  EXPECT_OK(throng_save(of, &snapshot));
  return snapshot;
}

throng_bytes export(throng_selection agents) {
  throng_bytes bytes = {0};
  EXPECT_OK(throng_export(agents, &bytes));
  return bytes;
}

throng_report restore(throng_world *into, throng_bytes snapshot) {
  throng_report report;
  throng_status status = throng_restore(into, snapshot.data, snapshot.size, &report);
  cr_assert_eq(status, THRONG_OK, "%s", report.error.text);
  throng_bytes_release(&snapshot);
  return report;
}

throng_report import(throng_population *into, throng_bytes agents) {
  throng_report report;
  int64_t count = throng_import(into, agents.data, agents.size, NULL, 0, &report);
  cr_assert_eq(count, (int64_t)report.agents, "%s", report.error.text);
  throng_bytes_release(&agents);
  return report;
}

int replay(throng_world *in, throng_bytes recording, size_t *steps) {
  throng_replay *playing = NULL;
  int result = throng_replay_open(in, recording.data, recording.size, &playing, NULL);
  while (playing && (result = throng_replay_step(playing)) == 1)
    if (steps) ++*steps;
  throng_replay_close(playing);
  return result;
}

throng_difference difference_between(const throng_world *a, const throng_world *b) {
  throng_bytes x = save(a), y = save(b);
  throng_difference difference;
  int result = throng_compare(x.data, x.size, y.data, y.size, NULL, &difference);
  cr_assert_eq(result, hash_of(a) != hash_of(b), "%s", difference.text);
  throng_bytes_release(&x);
  throng_bytes_release(&y);
  return difference;
}

void describe(const char *children) {
  char text[4096];
  int size = snprintf(text, sizeof text, "<scxml xmlns:t='urn:throng'>%s</scxml>", children);
  (void)throng_read_chart_text(builder, text, (size_t)size, NULL); /* building reports errors */
}

throng_report edit(const char *children) {
  describe(children);
  throng_population_desc desc = population_desc;
  population_desc = (throng_population_desc){0};
  throng_chart *old = chart;
  desc.chart = chart = build();
  throng_report report;
  throng_status status = throng_reload(population, &desc, &report);
  cr_assert_eq(status, THRONG_OK, "%s", report.error.text);
  throng_chart_destroy(old);
  return report;
}

void expect_states(uint32_t slot, const char *wanted) {
  char names[256] = " ";
  size_t used = 0;
  for (throng_state id = 1; id <= throng_chart_about(chart)->states; id++) {
    const throng_state_info *state = throng_state_about(chart, id);
    if (state->atomic && throng_is_in(population, agent(slot), id))
      used += (size_t)snprintf(names + used, sizeof names - used, " %s", state->name);
  }
  cr_expect_str_eq(names + 1, wanted, "slot %u is in%s, not in %s", slot, names, wanted);
}

throng_time time_left(uint32_t slot, const char *source, uint32_t timer) {
  return throng_time_left(population, agent(slot), state_id(source), timer);
}
