/* An input is a list of calls, and the choices of their arguments. */
#include "api/host.h"

enum { MOST_CALLS = 100 };

/* It has no threads, so that every run is the same. */
static void *run_backwards(void *context, throng_task task, void *argument, uint32_t count) {
  while (count) task(argument, --count);
  return context;
}

static void finish(void *context, void *handle) { (void)context, (void)handle; }

static void make_call(Host *host) {
  static int64_t (*const kinds[])(Host *, Caller *) = {
      step,          step,          step,          change_agents, change_agents, change_agents,
      send_messages, send_messages, send_messages, use_sender,    write_column,  tie,
      query,         set_up,        save_or_load,  save_or_load};
  uint64_t before = hash_of(host->ground.world);
  bool was_short = ran_short();
  int64_t result = CHOOSE(host->caller.choices, kinds)(host, &host->caller);
  if (result >= 0) return;
  bool unchanged = hash_of(host->ground.world) == before;
  REQUIRE_UNLESS_SHORT(unchanged, "a call that failed made a change");
  if (unchanged && !was_short) forget_shortage();
}

static void close_host(Host *host) {
  throng_bytes_release(&host->snapshot);
  throng_bytes_release(&host->export);
  throng_checkpoint_destroy(host->checkpoint);
  throng_world_destroy(host->ground.world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Choices choices = {data, data + size};
  Host host = {.caller = {&host.ground, &choices}, .temper = choose_bits(&choices, 1)};
  throng_world_desc desc = {.isa = host.temper % 2 ? THRONG_ISA_BEST : THRONG_ISA_SCALAR,
                            .threads = 1 + choose_below(&choices, 3),
                            .scheduler = {run_backwards, finish}};
  open_budget(WORLD_BUDGET);
  open_playground(&host.ground, desc, some_kind(&choices));
  REQUIRE(!throng_spawn(host.ground.units, 4, NULL) && !throng_spawn(host.ground.crows, 1, NULL),
          NULL);
  for (int calls = 0; calls < MOST_CALLS && choices.next != choices.end; calls++) make_call(&host);
  check_agents(host.ground.world);
  check_snapshot(host.ground.world);
  close_host(&host);
  close_budget();
  return 0;
}
