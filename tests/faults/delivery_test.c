/* Memory runs out at each allocation in turn, and every message that was accepted is accounted for,
   in the order sent. */
#include "snapshot/copies.h"
#include "support/ledger.h"

enum { AGENTS = 40, ROUNDS = 6 };

/* An order makes an agent number a letter for its peer, who checks the numbers. */
static const char courier[] =
    "<datamodel><data id='peer' t:type='agent'/><data id='sent' t:type='u32'/>"
    "<data id='got' t:type='u32'/><data id='disorder' t:type='u32'/></datamodel>"
    "<state id='S'>"
    "  <transition event='order'>"
    "    <assign location='sent' expr='sent + 1'/>"
    "    <send event='letter' targetexpr='peer'><param name='n' expr='sent'/></send>"
    "    <send event='tick' delay='1ms'/><log expr='sent'/>"
    "  </transition>"
    "  <transition event='letter'>"
    "    <assign location='got' expr='got + 1'/>"
    "    <assign location='disorder' expr='disorder + (_event.data.n != got)'/>"
    "  </transition>"
    "  <transition event='tick'/>"
    "  <transition event='breed'><t:call name='breed'/></transition>"
    "</state>";

static throng_population *young;
static throng_sender *sender;
static uint64_t accepted, spawns_asked, spawns_told, born;
static bool reported[AGENTS];

static bool went_well(throng_status status) {
  cr_assert(!status || (status == THRONG_NO_MEMORY && books.refusals), "%d", status);
  return !status;
}

static void breed(const throng_call *call) {
  for (uint32_t i = 0; i < call->count; i++)
    spawns_asked += went_well(throng_call_spawn(call, i, young, &(throng_message){1}));
}

static void set_up(void) {
  use_ledger();
  rig_set_up();
  describe(courier);
  HOOK(THRONG_ON_NAME, .name = "breed", .callback = breed);
  population_desc.features = THRONG_WITH_PAUSE;
  start(AGENTS);
  describe("<state id='Young'><transition event='greet'/></state>");
  young = add_population(0);
  EXPECT_OK(throng_sender_create(population, &sender));
  for (uint32_t slot = 0; slot < AGENTS; slot++)
    ((throng_agent *)writable("peer"))[slot] = agent(slot < 10 ? AGENTS - 1 - slot : slot - 10);
  accepted = spawns_asked = spawns_told = born = 0;
  memset(reported, 0, sizeof reported);
}

/* Each agent hears from one peer, so only the first 30 get orders. */
static void give_orders(uint32_t round) {
  uint32_t slots[30];
  for (uint32_t i = 0; i < COUNT_OF(slots); i++) slots[i] = i;
  throng_batch batch = {COUNT_OF(slots), .slots = THRONG_ARRAY(slots), .event = event_id("order")};
  for (uint32_t i = 0; i <= round; i++) {
    accepted += went_well(throng_send(population, agent(i), event_id("order"), NULL, 0));
    accepted += went_well(throng_sender_send(sender, agent(i), MESSAGE("breed")));
    accepted += batch.count * went_well(throng_send_batch(population, &batch));
    accepted += batch.count * went_well(throng_sender_send_batch(sender, &batch));
    accepted += (uint64_t)10 *
                went_well(throng_broadcast(throng_range(population, 5, 10), MESSAGE("order")));
  }
}

static void step(void) {
  went_well(throng_step(world, THRONG_SECOND));
  throng_outputs outputs = throng_world_outputs(world);
  for (const throng_output *output = outputs.items; outputs.count--; output++) {
    spawns_told += output->kind == THRONG_OUTPUT_SPAWNED;
    born += output->kind == THRONG_OUTPUT_SPAWNED && output->other;
    if (output->kind != THRONG_OUTPUT_STOPPED) continue;
    cr_assert(!reported[throng_slot_of(output->agent)]);
    reported[throng_slot_of(output->agent)] = true;
  }
}

/* A stopped agent may have counted one last letter that it could not send. */
static void expect_all_accounted_for(void) {
  uint64_t sent = 0, stopped = 0;
  bool sound = true;
  for (uint32_t slot = 0; slot < AGENTS; slot++) {
    uint32_t peer = throng_slot_of(((throng_agent *)writable("peer"))[slot]);
    sound &=
        reported[slot] == (throng_agent_phase(population, agent(slot)) == THRONG_PHASE_STOPPED);
    sound &= value(slot, "disorder") == 0;
    sound &=
        slot >= 30 || reported[slot] || reported[peer] || value(peer, "got") == value(slot, "sent");
    sent += (uint64_t)value(slot, "sent");
    stopped += reported[slot];
  }
  cr_assert(sound);
  throng_stats stats = throng_population_stats(population);
  uint64_t counted = stats.handled + stats.unmatched + stats.undeliverable;
  cr_assert(counted <= accepted + sent && counted + stopped >= accepted + sent);
  cr_assert_eq(spawns_told, spawns_asked);
  cr_assert_eq(throng_population_stats(young).handled, born);
}

static void run_short(bool briefly) {
  size_t granted = 0;
  do {
    set_up();
    books.ration = books.allocations + granted++;
    books.relents = briefly;
    for (uint32_t round = 0; round < ROUNDS; round++) {
      EXPECT_OK(throng_pause(throng_range(population, 10, 15), round % 3 < 2));
      give_orders(round);
      step();
    }
    books.ration = SIZE_MAX;
    for (int round = 0; round < 4; round++) step();
    expect_all_accounted_for();
    expect_no_leak();
  } while (books.refusals);
  cr_expect_gt(granted, 30);
}

Test(delivery, survives_a_lasting_shortage) { run_short(false); }
Test(delivery, survives_a_brief_shortage) { run_short(true); }

static void start_dry(const char *children) {
  use_ledger();
  describe(children);
  population_desc.features = THRONG_WITH_TIES;
  start(2);
  post(0, "go");
}

static void expect_late_report(void) {
  books.ration = books.allocations;
  EXPECT_STATUS(throng_step(world, THRONG_SECOND), THRONG_NO_MEMORY);
  EXPECT_SLOTS(throng_in_phase(everyone(), THRONG_PHASE_STOPPED), 0);
  books.ration = SIZE_MAX;
  run_for(0);
  EXPECT_MENTION(expect_outputs(1)->text, "out of memory");
}

Test(delivery, a_despawn_that_cannot_be_noted_stops_its_agent, .init = rig_set_up,
     .fini = rig_tear_down) {
  start_dry("<state id='S'><transition event='go'><t:despawn/></transition></state>");
  expect_late_report();
}

Test(delivery, a_tie_that_cannot_be_released_lasts_until_the_despawn, .init = rig_set_up,
     .fini = rig_tear_down) {
  start_dry("<state id='S'><transition event='go' target='T'/></state><state id='T'/>");
  EXPECT_OK(throng_tie_id(population, agent(0), state_id("S"), 7));
  expect_late_report();
  EXPECT_OK(throng_despawn(only(0)));
  run_for(0);
  cr_expect_eq(expect_outputs(1)->other, 7);
}

Test(delivery, a_delayed_send_that_cannot_leave_stops_its_agent, .init = rig_set_up,
     .fini = rig_tear_down) {
  start_dry("<state id='S'><transition event='go'>"
            "<send event='news' target='#_parent' delay='1s'/></transition></state>");
  run_for(0);
  expect_late_report();
}

#define FAREWELL \
  "<state id='S'><transition event='go'/>" \
  "<onexit><send event='bye' target='#_parent'/></onexit></state>"

Test(delivery, a_despawn_whose_sends_are_lost_is_reported, .init = rig_set_up,
     .fini = rig_tear_down) {
  start_dry(FAREWELL);
  throng_agent gone = agent(1);
  books.ration = books.allocations;
  books.relents = true;
  EXPECT_STATUS(throng_despawn(only(1)), THRONG_NO_MEMORY);
  run_for(0);
  const throng_output *report = expect_outputs(1);
  cr_expect(report->kind == THRONG_OUTPUT_STOPPED && report->agent == gone);
  EXPECT_MENTION(report->text, "despawned");
}

static void expect_late_report_of_both(bool refills) {
  start_dry(FAREWELL);
  throng_agent first = agent(0);
  books.ration = books.allocations;
  EXPECT_STATUS(throng_despawn(everyone()), THRONG_NO_MEMORY);
  EXPECT_STATUS(throng_step(world, 0), THRONG_NO_MEMORY);
  books.ration = SIZE_MAX;
  if (refills) EXPECT_OK(throng_spawn(population, 2, NULL));
  run_for(0);
  const throng_output *report = expect_outputs(1);
  cr_expect(report->kind == THRONG_OUTPUT_STOPPED && report->agent == first);
  EXPECT_MENTION(report->text, "the first of 2");
  run_for(0);
  expect_outputs(0);
}

Test(delivery, lost_farewells_are_reported_from_an_empty_block, .init = rig_set_up,
     .fini = rig_tear_down) {
  expect_late_report_of_both(false);
}

Test(delivery, lost_farewells_are_reported_after_their_slots_are_filled, .init = rig_set_up,
     .fini = rig_tear_down) {
  expect_late_report_of_both(true);
}

Test(delivery, a_late_report_outlasts_a_despawn, .init = rig_set_up, .fini = rig_tear_down) {
  start_dry("<state id='S'><transition event='go'><t:despawn/></transition></state>");
  books.ration = books.allocations;
  EXPECT_STATUS(throng_step(world, 0), THRONG_NO_MEMORY);
  books.ration = SIZE_MAX;
  EXPECT_OK(throng_despawn(only(0)));
  run_for(0);
  EXPECT_MENTION(expect_outputs(1)->text, "out of memory");
}
