/* Memory stays flat under churn: spawns and despawns, delayed sends, deferral, ties, pauses,
   senders and snapshots. Usage: soak_test [MESSAGES] */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/formats.h>
#include <throng/throng.h>

enum {
  AGENTS = 20000,
  CHURN = 200,
  STEPS_PER_SNAPSHOT = 20,
  USUAL_MESSAGES = 10000000,
  PARTS = 10
};

static const char worker[] =
    "<scxml xmlns:t='urn:throng'>"
    "<datamodel><data id='peer' t:type='agent'/></datamodel>"
    "<state id='Free'>"
    "  <transition event='job' cond='random() > 0.995'><t:despawn/></transition>"
    "  <transition event='job' target='Busy'><send event='note' targetexpr='peer'/></transition>"
    "  <transition event='note'><send event='seen' target='#_parent'/></transition>"
    "</state>"
    "<state id='Busy' t:defer='job note'>"
    "  <onentry><send event='finish' delayexpr='random() / 50'/>"
    "    <send event='note' id='overdue' delay='1000s'/></onentry>"
    "  <onexit><cancel sendid='overdue'/></onexit>"
    "  <transition event='finish' target='Free'/>"
    "</state></scxml>";

static size_t live_bytes, peak_bytes;

static void *allocate(void *context, size_t size, size_t alignment) {
  (void)context;
  live_bytes += size;
  if (live_bytes > peak_bytes) peak_bytes = live_bytes;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *memory, size_t size) {
  (void)context;
  live_bytes -= size;
  free(memory);
}

static void require(bool holds, const char *what) {
  if (holds) return;
  (void)fprintf(stderr, "failed: %s\n", what);
  exit(1);
}

#define CHECK(call) require((call) >= 0, #call)

static uint32_t any_slot(void) {
  static uint64_t state;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(state >> 33) % AGENTS;
}

static throng_chart *chart;
static throng_world *world;
static throng_population *workers;
static throng_checkpoint *checkpoint;

static void open_world(void) {
  throng_builder *builder = throng_builder_create(NULL);
  CHECK(throng_read_chart_text(builder, worker, strlen(worker), NULL));
  chart = throng_build(builder, NULL);
  throng_builder_destroy(builder);
  throng_population_desc desc = {chart, .features = THRONG_WITH_TIES | THRONG_WITH_PAUSE};
  CHECK(throng_world_create(&(throng_world_desc){{allocate, release}}, &world));
  CHECK(throng_population_create(world, &desc, &workers));
}

static void replace_some(void) {
  CHECK(throng_despawn(throng_range(workers, any_slot() % (AGENTS - CHURN), CHURN)));
  CHECK(throng_spawn(workers, AGENTS - (size_t)throng_count(throng_all(workers)), NULL));
}

static void bind_some(void) {
  throng_agent *peers =
      throng_column_write(workers, throng_find_column(chart, "peer"), THRONG_AGENT);
  for (int i = 0; i < 5 * CHURN; i++) peers[any_slot()] = throng_agent_at(workers, any_slot());
  for (int i = 0; i < CHURN / 2; i++) {
    throng_agent owner = throng_agent_at(workers, any_slot());
    CHECK(throng_tie_id(workers, owner, 0, owner));
    CHECK(throng_tie_agent(workers, owner, 0, throng_agent_at(workers, any_slot())));
  }
  CHECK(throng_pause(throng_all(workers), false));
  CHECK(throng_pause(throng_range(workers, any_slot() % (AGENTS - CHURN), CHURN), true));
}

static void give_jobs(void) {
  static uint32_t slots[AGENTS / 2];
  throng_batch batch = {AGENTS / 2, .slots = THRONG_ARRAY(slots),
                        .event = throng_find_event(chart, "job")};
  throng_sender *sender = NULL;
  for (size_t i = 0; i < batch.count; i++) slots[i] = any_slot();
  CHECK(throng_send_batch(workers, &batch));
  for (size_t i = 0; i < batch.count; i++) slots[i] = any_slot();
  CHECK(throng_sender_create(workers, &sender));
  CHECK(throng_sender_send_batch(sender, &batch));
  throng_sender_destroy(sender);
}

static void save_and_restore(void) {
  throng_bytes snapshot = {.allocator = {allocate, release}};
  CHECK(throng_save(world, &snapshot));
  CHECK(throng_restore(world, snapshot.data, snapshot.size, NULL));
  throng_bytes_release(&snapshot);
  CHECK(throng_capture(world, &checkpoint));
  CHECK(throng_rollback(world, checkpoint));
}

static uint64_t delivered(void) {
  throng_stats stats = throng_population_stats(workers);
  return stats.handled + stats.unmatched + stats.undeliverable;
}

static void run_until(uint64_t messages) {
  static uint64_t steps;
  while (delivered() < messages) {
    replace_some();
    bind_some();
    give_jobs();
    if (++steps % STEPS_PER_SNAPSHOT == 0) save_and_restore();
    CHECK(throng_step(world, 20 * THRONG_MILLISECOND));
  }
  require(!throng_count(throng_in_phase(throng_all(workers), THRONG_PHASE_STOPPED)),
          "no agent is stopped");
}

/* Buffers double, so one that was nearly full may still grow once after the warm-up. */
int main(int argc, char **argv) {
  uint64_t messages = argc > 1 ? strtoull(argv[1], NULL, 10) : USUAL_MESSAGES;
  size_t warm_bytes = 0;
  open_world();
  for (uint64_t part = 1; part <= PARTS; part++) {
    peak_bytes = live_bytes;
    run_until(messages / PARTS * part);
    printf("%13" PRIu64 " messages: %zu bytes held, %zu at most\n", delivered(), live_bytes,
           peak_bytes);
    if (part == 3) warm_bytes = live_bytes;
  }
  require(live_bytes <= warm_bytes + warm_bytes / 10, "memory stays flat");
  throng_checkpoint_destroy(checkpoint);
  throng_world_destroy(world);
  throng_chart_destroy(chart);
  require(!live_bytes, "all memory comes back");
  return 0;
}
