/* Snapshots, checkpoints, exports and recordings. */
#include "host.h"

static throng_bytes *emptied(throng_bytes *bytes) {
  throng_bytes_release(bytes);
  *bytes = (throng_bytes){.allocator = budget_allocator};
  return bytes;
}

static throng_status capture(Host *host) {
  throng_status status = throng_capture(host->ground.world, &host->checkpoint);
  if (!status) host->checkpoint_hash = hash_of(host->ground.world);
  return status;
}

static throng_status roll_back(Host *host) {
  throng_status status = throng_rollback(host->ground.world, host->checkpoint);
  REQUIRE_UNLESS_SHORT(status || hash_of(host->ground.world) == host->checkpoint_hash, NULL);
  return status;
}

static int64_t import(Host *host, Caller *caller) {
  throng_population *population = some_population(caller);
  if (throng_slot_count(population) > MOST_SLOTS / 2) return THRONG_LIMIT;
  return throng_import(population, host->export.data, host->export.size, caller->agents, LISTED,
                       NULL);
}

/* The host may write any column, so all are inputs. */
static throng_status record(throng_world *world) {
  throng_input inputs[64];
  size_t count = 0;
  for (throng_population *each = NULL; (each = throng_next_population(world, each));) {
    const throng_chart *chart = throng_population_chart(each);
    for (throng_column id = 1; id <= throng_chart_about(chart)->columns; id++)
      if (!throng_column_about(chart, id)->part_of) inputs[count++] = (throng_input){each, id};
  }
  return throng_start_recording(world, inputs, count);
}

static void require_same_replay(throng_world *world, throng_bytes recording) {
  throng_bytes end = snapshot_of(world);
  throng_replay *replay = NULL;
  throng_report report;
  REQUIRE_UNLESS_SHORT(!throng_replay_open(world, recording.data, recording.size, &replay, &report),
                       report.error.text);
  int result = 1;
  while (replay && result == 1) result = throng_replay_step(replay);
  throng_replay_close(replay);
  require_same(end, world);
  REQUIRE_UNLESS_SHORT(result == 0, throng_status_text(result));
  throng_bytes_release(&end);
}

static throng_status replay(throng_world *world) {
  throng_bytes recording = {.allocator = budget_allocator};
  throng_status status = throng_stop_recording(world, &recording);
  if (!status) require_same_replay(world, recording);
  throng_bytes_release(&recording);
  return status;
}

int64_t save_or_load(Host *host, Caller *caller) {
  throng_world *world = host->ground.world;
  switch (choose_below(caller->choices, 12)) {
  case 0: return throng_save(world, emptied(&host->snapshot));
  case 1: return throng_save_empty(world, emptied(&host->snapshot));
  case 2: return throng_restore(world, host->snapshot.data, host->snapshot.size, NULL);
  case 3: return capture(host);
  case 4: return roll_back(host);
  case 5:
    return throng_export(some_selection(caller, some_population(caller)), emptied(&host->export));
  case 6: return import(host, caller);
  case 7: check_snapshot(world); return THRONG_OK;
  case 8:
  case 9: return record(world);
  default: return replay(world);
  }
}
