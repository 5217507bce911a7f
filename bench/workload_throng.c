/* The benchmark workload on Throng, through the installed public API alone. */
#include "workload.h"

#include <throng/throng.h>

static const char *const event_names[EVENT_COUNT] = {"Damage", "Order", "Arrived", "Sight",
                                                     "Lost",   "Stun",  "Rally"};

static throng_chart *chart;
static throng_world *world;
static throng_population *units;
static throng_event events[EVENT_COUNT];
static throng_field amount;
static float *distances;

static void require(bool holds, const char *problem) {
  if (holds) return;
  (void)fprintf(stderr, "%s\n", problem);
  exit(1);
}

static void check(throng_status status) {
  if (status) require(false, throng_status_text(status));
}

static void create(const char *chart_path, uint32_t agents, int threads) {

  throng_error error;
  chart = throng_load_chart(chart_path, &error);
  require(chart, error.text);
  check(throng_world_create(&(throng_world_desc){.threads = (uint32_t)threads}, &world));
  check(throng_population_create(world, &(throng_population_desc){.chart = chart}, &units));
  check(throng_spawn(units, agents, NULL));
  for (int i = 0; i < EVENT_COUNT; i++) events[i] = throng_find_event(chart, event_names[i]);
  amount = throng_find_field(chart, events[DAMAGE], "amount");
  distances = throng_column_write(units, throng_find_column(chart, "dist"), THRONG_F32);
  require(distances, "the chart has no f32 column dist");
}

static void set_dist(uint32_t agent, float dist) { distances[agent] = dist; }

static void tick(const Message *messages, size_t count) {
  throng_batch batch = {
      .count = count,
      .slots = THRONG_MEMBER(messages, agent),
      .events = THRONG_MEMBER(messages, event),
      .event_map = events,
      .event_map_count = EVENT_COUNT,
      .fields = &(throng_field_view){amount, THRONG_MEMBER(messages, amount)},
      .field_count = 1,
  };
  check(throng_send_batch(units, &batch));
  check(throng_step(world, TICK_US));
}

static Outcome outcome(uint32_t agent) {
  enum { MOST_ACTIVE = 1024 };
  const uint32_t *shots = throng_column_read(units, throng_find_column(chart, "shots"), THRONG_U32);
  const float *hp = throng_column_read(units, throng_find_column(chart, "hp"), THRONG_F32);
  require(shots && hp, "the chart has no u32 column shots, or no f32 column hp");

  throng_state active[MOST_ACTIVE];
  int64_t count = throng_active_states(units, throng_agent_at(units, agent), active, MOST_ACTIVE);
  require(count >= 0 && count <= MOST_ACTIVE, "cannot list the active states");
  Outcome result = {0, shots[agent], hp[agent]};
  for (int64_t i = 0; i < count; i++) {
    const throng_state_info *state = throng_state_about(chart, active[i]);
    if (state->atomic) result.states += name_hash(state->name);
  }
  return result;
}
