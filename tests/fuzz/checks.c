#include "checks.h"

enum { MOST_CHECKED = 16 };

static void check_children(const throng_population *population, throng_agent agent,
                           throng_ids children, bool active, bool parallel) {
  const throng_chart *chart = throng_population_chart(population);
  uint32_t real = 0, entered = 0;
  for (uint32_t i = 0; i < children.count; i++) {
    const throng_state_info *child = throng_state_about(chart, children.items[i]);
    bool is_in = throng_is_in(population, agent, children.items[i]);
    real += child->kind < THRONG_SHALLOW_HISTORY;
    entered += is_in;
    check_children(population, agent, child->children, is_in, child->kind == THRONG_PARALLEL);
  }
  uint32_t expected = parallel ? real : real > 0;
  REQUIRE(entered == (active ? expected : 0), "an agent is in an illegal set of states");
}

static void check_agent(const throng_population *population, throng_agent agent) {
  int64_t states = throng_active_states(population, agent, NULL, 0);
  throng_phase phase = throng_agent_phase(population, agent);
  REQUIRE(states >= 0 && phase != THRONG_PHASE_GONE, "a slot's agent is not alive");
  REQUIRE(states > 0 || (phase != THRONG_PHASE_RUNNING && phase != THRONG_PHASE_DONE),
          "an agent that has started is in no state");
  check_children(population, agent,
                 throng_chart_about(throng_population_chart(population))->children, states > 0,
                 false);
}

static void check_population(throng_population *population) {
  int64_t alive = 0;
  for (uint32_t slot = 0; slot < throng_slot_count(population); slot++) {
    throng_agent agent = throng_agent_at(population, slot);
    if (agent && alive++ < MOST_CHECKED) check_agent(population, agent);
  }
  REQUIRE(throng_count(throng_all(population)) == alive, NULL);
}

void check_agents(throng_world *world) {
  for (throng_population *each = NULL; (each = throng_next_population(world, each));)
    check_population(each);
}

static uint64_t read_payload(const throng_world *world, const throng_output *output) {
  const throng_population *population = throng_population_of(world, output->agent);
  if (!population || !output->event || !output->payload) return 0;
  const throng_event_info *event =
      throng_event_about(throng_population_chart(population), output->event);
  REQUIRE(event, "an output has an event that its chart lacks");
  const volatile uint8_t *bytes = output->payload;
  for (uint32_t i = 0; i < event->payload_size; i++) (void)bytes[i];
  return output->event;
}

uint64_t read_outputs(const throng_world *world) {
  uint64_t digest = 0;
  throng_outputs outputs = throng_world_outputs(world);
  for (size_t i = 0; i < outputs.count; i++) {
    const throng_output *output = &outputs.items[i];
    digest = digest * 31 + output->kind + output->agent + (uint64_t)output->time + output->name +
             output->other + throng_symbol_of(output->text) + read_payload(world, output);
  }
  return digest;
}

uint64_t hash_of(const throng_world *world) {
  uint64_t hash = 0;
  REQUIRE_UNLESS_SHORT(throng_hash(world, &hash) == THRONG_OK, NULL);
  return hash;
}

throng_bytes snapshot_of(const throng_world *world) {
  throng_bytes snapshot = {.allocator = budget_allocator};
  REQUIRE_UNLESS_SHORT(throng_save(world, &snapshot) == THRONG_OK, NULL);
  return snapshot;
}

void require_same(throng_bytes snapshot, const throng_world *world) {
  throng_bytes now = snapshot_of(world);
  throng_difference difference;
  REQUIRE_UNLESS_SHORT(throng_compare(snapshot.data, snapshot.size, now.data, now.size,
                                      &budget_allocator, &difference) == 0,
                       difference.text);
  throng_bytes_release(&now);
}

void check_snapshot(throng_world *world) {
  throng_bytes snapshot = snapshot_of(world);
  throng_report report;
  REQUIRE_UNLESS_SHORT(throng_restore(world, snapshot.data, snapshot.size, &report) == THRONG_OK,
                       report.error.text);
  REQUIRE_UNLESS_SHORT(!*report.text, report.text);
  require_same(snapshot, world);
  throng_bytes_release(&snapshot);
}
