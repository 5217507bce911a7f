#include "jobs/crew.h"
#include "support/ledger.h"
#include "support/rig.h"

enum { SENDERS = 3 };

static throng_sender *senders[SENDERS];

static void open_senders(size_t agents) {
  rig_set_up();
  describe_switch();
  start(agents);
  for (size_t i = 0; i < SENDERS; i++) EXPECT_OK(throng_sender_create(population, &senders[i]));
}

TestSuite(senders, .fini = rig_tear_down);

static throng_status add(throng_sender *sender, throng_agent to, uint32_t digit) {
  return throng_sender_send(sender, to, MESSAGE("add", &digit, sizeof digit));
}

static throng_status flip_slots(throng_sender *sender, const uint32_t *slots, size_t count) {
  throng_batch batch = {count, .slots = THRONG_ARRAY(slots), .event = event_id("flip")};
  return throng_sender_send_batch(sender, &batch);
}

Test(senders, follow_direct_messages_in_the_order_that_they_were_made) {
  open_senders(1);
  EXPECT_OK(add(senders[2], agent(0), 5));
  EXPECT_OK(add(senders[0], agent(0), 2));
  EXPECT_OK(add(senders[1], agent(0), 4));
  EXPECT_OK(add(senders[0], agent(0), 3));
  EXPECT_OK(throng_send(population, agent(0), event_id("add"), &(uint32_t){1}, sizeof(uint32_t)));
  run_for(0);
  expect_trail(0, 12345);
  run_for(0);
  expect_stats((throng_stats){.handled = 5});
}

static void add_to_everyone(void *event, uint32_t index) {
  uint32_t digit = index + 1;
  throng_message message = {*(throng_event *)event, &digit, sizeof digit};
  for (uint32_t slot = 0; slot < throng_slot_count(population); slot++)
    (void)throng_sender_send(senders[index], agent(slot), &message);
}

Test(senders, work_side_by_side) {
  enum { AGENTS = 2 * BLOCK + 1 };
  open_senders(AGENTS);
  on_threads(SENDERS, add_to_everyone, &(throng_event){event_id("add")});
  run_for(0);
  expect_stats((throng_stats){.handled = (uint64_t)SENDERS * AGENTS});
  for (uint32_t slot = 0; slot < AGENTS; slot += 64) expect_trail(slot, 123);
}

Test(senders, never_reach_the_next_agent_of_a_slot) {
  open_senders(3);
  throng_agent gone = agent(1);
  EXPECT_OK(add(senders[0], gone, 1));
  EXPECT_OK(throng_despawn(only(1)));
  EXPECT_STATUS(add(senders[1], gone, 2), THRONG_DESPAWNED);
  EXPECT_OK(flip_slots(senders[2], (uint32_t[]){1, 2}, 2));
  EXPECT_OK(throng_spawn(population, 1, NULL));
  EXPECT_OK(add(senders[0], agent(1), 3));
  run_for(0);
  expect_trail(1, 3);
  EXPECT_SLOTS(all_in("On"), 2);
  expect_stats((throng_stats){.handled = 2, .undeliverable = 3});
}

Test(senders, keep_up_with_a_population_that_grows) {
  open_senders(1);
  EXPECT_OK(add(senders[0], agent(0), 1));
  EXPECT_OK(throng_spawn(population, (size_t)40 * BLOCK, NULL));
  EXPECT_OK(add(senders[0], agent(40 * BLOCK), 2));
  run_for(0);
  expect_trail(0, 1);
  expect_trail(40 * BLOCK, 2);
}

Test(senders, deliver_after_they_are_destroyed_and_then_are_freed) {
  use_ledger();
  open_senders(1);
  EXPECT_OK(throng_step_every(population, 2));
  for (uint32_t i = 0; i < SENDERS; i++) EXPECT_OK(add(senders[i], agent(0), i + 1));
  throng_sender_destroy(senders[0]);
  EXPECT_OK(throng_sender_create(population, &senders[0]));
  EXPECT_OK(add(senders[0], agent(0), 4));
  run_for(0);
  expect_trail(0, 0);
  run_for(0);
  expect_trail(0, 1234);
  size_t before = books.live_blocks;
  throng_sender_destroy(senders[1]);
  cr_expect_lt(books.live_blocks, before);
  EXPECT_OK(add(senders[2], agent(0), 5));
  expect_no_leak();
}

Test(senders, send_nothing_of_a_bad_batch) {
  open_senders(2);
  EXPECT_OK(flip_slots(senders[0], (uint32_t[]){1}, 1));
  EXPECT_STATUS(flip_slots(senders[0], (uint32_t[]){0, 1, 2}, 3), THRONG_BAD_AGENT);
  run_for(0);
  EXPECT_SLOTS(all_in("On"), 1);
}

Test(senders, refuse_bad_calls) {
  open_senders(1);
  throng_sender *made = NULL;
  throng_sender_destroy(NULL);
  EXPECT_STATUS(throng_sender_create(NULL, &made), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_sender_create(population, NULL), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(add(NULL, agent(0), 1), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(add(senders[0], 0, 1), THRONG_BAD_AGENT);
  EXPECT_STATUS(throng_sender_send(senders[0], agent(0), NULL), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_sender_send_batch(senders[0], NULL), THRONG_BAD_ARGUMENT);
  cr_assert_eq(throng_begin_step(world, 0), 1);
  EXPECT_STATUS(throng_sender_create(population, &made), THRONG_BUSY);
  EXPECT_STATUS(add(senders[0], agent(0), 1), THRONG_BUSY);
  EXPECT_STATUS(flip_slots(senders[0], (uint32_t[]){0}, 1), THRONG_BUSY);
  EXPECT_OK(throng_end_step(world));
  expect_stats((throng_stats){0});
}

Test(senders, refuse_a_batch_for_a_population_that_has_no_slots) {
  open_senders(0);
  EXPECT_STATUS(flip_slots(senders[0], (uint32_t[]){0}, 1), THRONG_BAD_AGENT);
}

Test(senders, survive_a_shortage_of_memory) {
  use_ledger();
  open_senders(1);
  EXPECT_OK(add(senders[0], agent(0), 1));
  books.ration = books.allocations;
  throng_sender *made = NULL;
  EXPECT_STATUS(throng_sender_create(population, &made), THRONG_NO_MEMORY);
  EXPECT_STATUS(add(senders[1], agent(0), 2), THRONG_NO_MEMORY);
  EXPECT_STATUS(throng_step(world, 0), THRONG_NO_MEMORY);
  books.ration = SIZE_MAX;
  run_for(0);
  expect_trail(0, 1);
  expect_no_leak();
}
