/* Calls from a callback that tests/world/busy_test.c cannot make, since they need snapshots. */
#include "snapshot/copies.h"

RIG_SUITE(untimely);

static throng_replay *playing;
static uint32_t meddlings;

static void meddle(const throng_call *call) {
  throng_bytes bytes = {0};
  throng_selection all = throng_all(call->population);
  const int statuses[] = {throng_evict(all), throng_save_empty(world, &bytes),
                          throng_save_file(world, "never written", NULL),
                          throng_hash_agents(all, &(uint64_t){0}),
                          playing ? throng_replay_step(playing) : THRONG_BUSY};
  for (size_t i = 0; i < COUNT_OF(statuses); i++)
    cr_expect_eq(statuses[i], THRONG_BUSY, "call %zu gave %d", i, statuses[i]);
  meddlings++;
}

Test(untimely, calls_spoil_neither_a_recording_nor_its_replay) {
  throng_bytes recording = {0};
  describe_switch();
  HOOK(THRONG_ON_UPDATE, .callback = meddle);
  prepare(1);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  for (int i = 0; i < 3; i++) deliver(0, "flip");
  EXPECT_OK(throng_stop_recording(world, &recording));
  EXPECT_OK(throng_replay_open(world, recording.data, recording.size, &playing, NULL));
  for (int i = 0; i < 3; i++) cr_expect_eq(throng_replay_step(playing), 1);
  cr_expect_eq(throng_replay_step(playing), 0);
  cr_expect_eq(meddlings, 6);
  throng_replay_close(playing);
  throng_bytes_release(&recording);
}
