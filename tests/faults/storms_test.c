/* Charts that ask for ever more memory or time meet a limit, and their neighbours carry on. */
#include "snapshot/copies.h"
#include "support/ledger.h"

RIG_SUITE(storms);

#define PEER "<datamodel><data id='peer' t:type='agent'/><data id='n' t:type='u32'/></datamodel>"
#define COUNT "<assign location='n' expr='n + 1'/>"
#define ON(event, actions) "<transition event='" event "'>" actions "</transition>"
#define TO_PEER(event) "<send event='" event "' targetexpr='peer'/>"
#define LATER(event, delay) "<send event='" event "' delay='" delay "'/>"
#define SOME_TIME(event) "<send event='" event "' delayexpr='1 + random()'/>"
#define CHART(transitions) PEER "<state id='S'>" transitions ON("ping", COUNT) "</state>"

#define MESSAGE_STORM CHART(ON("go", TO_PEER("go") TO_PEER("go")))
#define LETTER_STORM CHART(ON("go", LATER("go", "1s") SOME_TIME("go")))

static int64_t stopped(void) {
  return throng_count(throng_in_phase(everyone(), THRONG_PHASE_STOPPED));
}

static void pair_up(void) {
  throng_agent *peers = writable("peer");
  for (uint32_t slot = 0; slot < throng_slot_count(population); slot++)
    peers[slot] = agent(slot ^ 1);
}

static void start_pairs(const char *children, size_t agents) {
  describe(children);
  start(agents);
  pair_up();
}

static const throng_output *find_output(throng_output_kind kind) {
  throng_outputs outputs = throng_world_outputs(world);
  for (size_t i = 0; i < outputs.count; i++)
    if (outputs.items[i].kind == kind) return &outputs.items[i];
  return NULL;
}

static const throng_output *run_until(throng_output_kind kind, throng_time dt) {
  for (int steps = 0; steps < 500; steps++) {
    run_for(dt);
    if (find_output(kind)) return find_output(kind);
  }
  cr_assert_fail("no output of kind %d", kind);
  return NULL;
}

static void expect_stop(throng_time dt, const char *limit) {
  const throng_output *report = run_until(THRONG_OUTPUT_STOPPED, dt);
  EXPECT_MENTION(report->text, limit);
  cr_expect_eq(throng_agent_phase(population, report->agent), THRONG_PHASE_STOPPED);
}

static void expect_bystander(uint32_t slot) {
  double before = value(slot, "n");
  deliver(slot, "ping");
  cr_expect_eq(value(slot, "n"), before + 1);
}

Test(storms, of_messages_end_at_the_usual_limit) {
  use_ledger();
  start_pairs(MESSAGE_STORM, 4);
  post(0, "go");
  expect_stop(0, "1000000 messages");
  run_for(0);
  expect_bystander(2);
  cr_expect_lt(books.peak_bytes, 500 << 20);
}

Test(storms, spare_a_neighbour_that_sends_little) {
  world_desc.backlog_limit = 100;
  start_pairs(CHART(ON("go", TO_PEER("go") TO_PEER("go")) ON("wave", TO_PEER("wave") COUNT)), 4);
  post(0, "go");
  post(1, "go");
  post(2, "wave");
  for (int step = 0; step < 20; step++) run_for(0);
  EXPECT_SLOTS(throng_in_phase(everyone(), THRONG_PHASE_STOPPED), 0, 1);
  cr_expect_eq(value(2, "n") + value(3, "n"), 20);
}

Test(storms, of_delayed_sends_end_at_the_usual_limit) {
  start_pairs(LETTER_STORM, 2);
  post(0, "go");
  expect_stop(THRONG_SECOND, "10000 delayed sends");
  expect_bystander(1);
}

Test(storms, of_delayed_sends_in_a_crowd_end_before_each_has_its_fill) {
  world_desc.backlog_limit = 1000;
  start_pairs(LETTER_STORM, 100);
  EXPECT_OK(throng_broadcast(throng_range(population, 0, 50), MESSAGE("go")));
  expect_stop(THRONG_SECOND, "backlog_limit");
  for (int step = 0; step < 30; step++) run_for(THRONG_SECOND);
  cr_expect_eq(
      throng_count(throng_in_phase(throng_range(population, 50, 50), THRONG_PHASE_STOPPED)), 0);
  expect_bystander(50);
}

static void expect_queue_of_five(const char *children) {
  world_desc.queue_limit = 5;
  start_pairs(children, 2);
  for (uint32_t i = 0; i < 11; i++) post(i % 2, "go");
  expect_stop(0, "queue_limit");
  EXPECT_SLOTS(throng_in_phase(everyone(), THRONG_PHASE_STOPPED), 0);
}

Test(storms, a_queue_of_delayed_sends_is_exact) {
  expect_queue_of_five(CHART(ON("go", LATER("ping", "1s"))));
}

Test(storms, a_queue_of_deferred_events_is_exact) {
  expect_queue_of_five(PEER "<state id='S' t:defer='go'/>");
}

Test(storms, what_has_left_a_queue_makes_room) {
  world_desc.queue_limit = 2;
  world_desc.backlog_limit = 2;
  start_pairs(CHART(ON("go", "<cancel sendid='a'/><send event='ping' id='a' delay='9s'/>" LATER(
                                 "go", "1s") COUNT)),
              1);
  post(0, "go");
  run_for(99 * THRONG_SECOND);
  cr_expect_eq(value(0, "n"), 100);
}

Test(storms, of_raised_events_end) {
  world_desc.queue_limit = 100;
  start_pairs(CHART(ON("go", "<raise event='go'/><raise event='go'/>")), 2);
  post(0, "go");
  expect_stop(0, "queue_limit");
  expect_bystander(1);
}

static void raise_thrice(const throng_call *call) {
  for (int i = 0; i < 2; i++) EXPECT_OK(throng_call_raise(call, 0, MESSAGE("ping")));
  EXPECT_STATUS(throng_call_raise(call, 0, MESSAGE("ping")), THRONG_LIMIT);
}

Test(storms, a_callback_is_told_of_a_full_queue) {
  world_desc.queue_limit = 2;
  HOOK(THRONG_ON_NAME, .name = "act", .callback = raise_thrice);
  start_pairs(CHART(ON("go", "<t:call name='act'/>")), 1);
  deliver(0, "go");
  cr_expect_eq(value(0, "n"), 2);
}

Test(storms, a_long_log_counts_for_more) {
  static char text[256 * 9 + 1];
  world_desc.backlog_limit = 100;
  memset(text, 'x', sizeof text - 1);
  TRANSITION(STATE("S", .on_entry = THRONG_ACTIONS({THRONG_LOG, .label = text})), .after = "1ms",
             .target = "S");
  prepare(1);
  expect_stop(THRONG_SECOND, "backlog_limit");
  expect_outputs(11 + 1);
}

Test(storms, a_trace_counts_for_nothing) {
  world_desc.backlog_limit = 10;
  start_pairs(CHART(""), 1);
  EXPECT_OK(throng_trace(everyone(), true));
  for (int i = 0; i < 100; i++) post(0, "ping");
  run_for(0);
  expect_outputs(100);
  cr_expect_eq(stopped(), 0);
}

Test(storms, one_microstep_that_goes_far_past_the_limit_runs_out_of_memory) {
  static throng_action raises[200];
  world_desc.backlog_limit = 1;
  for (size_t i = 0; i < COUNT_OF(raises); i++)
    raises[i] = (throng_action){THRONG_RAISE, .event = "again"};
  TRANSITION(STATE("S", .on_entry = {raises, COUNT_OF(raises)}), .event = "again", .target = "S");
  prepare(BLOCK);
  EXPECT_STATUS(throng_step(world, 0), THRONG_NO_MEMORY);
  cr_expect_eq(stopped(), BLOCK);
}

Test(storms, an_agent_that_is_stopped_as_it_finishes_can_be_saved) {
  world_desc.backlog_limit = 1;
  start_pairs(PEER "<state id='S'><transition event='go' target='End'/></state>"
                   "<final id='End'><onentry><log expr='1'/><log expr='2'/></onentry></final>",
              1);
  deliver(0, "go");
  uint64_t hash = hash_of(world);
  restore(world, save(world));
  cr_expect_eq(hash_of(world), hash);
  cr_expect(is_in(0, "End") && stopped() == 1);
}

#define CHATTER CHART(ON("go", LATER("go", "1s") TO_PEER("ping") COUNT))

Test(storms, messages_wait_for_a_full_inbox_and_then_their_sender_is_stopped) {
  world_desc.backlog_limit = 20;
  population_desc.features = THRONG_WITH_PAUSE;
  start_pairs(CHATTER, 4);
  EXPECT_OK(throng_pause(only(1), true));
  post(0, "go");
  const throng_output *notice = run_until(THRONG_OUTPUT_INBOX_FULL, THRONG_SECOND);
  cr_expect(notice->agent == agent(0) && notice->other == agent(1));
  post(2, "go");
  expect_stop(THRONG_SECOND, "backlog_limit");
  cr_expect_gt(value(3, "n"), 15, "a paused agent's mail kept out its neighbour's");
  restore(world, save(world));
  EXPECT_OK(throng_pause(only(1), false));
  for (int step = 0; step < 3; step++) run_for(0);
  cr_expect_eq(value(1, "n"), value(0, "n"));
  cr_expect_null(find_output(THRONG_OUTPUT_INBOX_FULL));
}

/* Each agent storms in its own way, and in its own time. */
static const char mixed_storms[] =
    PEER "<state id='S'>"
         "  <transition event='go' cond='random() > 0.5' target='T'>"
         "    <send event='go' targetexpr='peer'/><send event='go' targetexpr='peer'/>"
         "    <send event='go' targetexpr='peer'/>"
         "  </transition>"
         "  <transition event='go'><send event='go' targetexpr='peer'/></transition>"
         "</state><state id='T'>"
         "  <transition event='go' cond='random() > 0.9' target='S'/>"
         "  <transition event='go'>"
         "    <send event='go' delay='0.3s'/><send event='go' delay='1.7s'/><log expr='n'/>"
         "  </transition>"
         "</state>";

static uint64_t hash_after_storms(throng_isa isa, uint32_t threads) {
  world_desc = (throng_world_desc){
      .isa = isa, .threads = threads, .queue_limit = 40, .timer_limit = 30, .backlog_limit = 30000};
  start_pairs(mixed_storms, BLOCK + 2000);
  tell_all("go");
  bool met_backlog = false;
  for (int step = 0; step < 7; step++) {
    run_for(THRONG_SECOND);
    const throng_output *report = find_output(THRONG_OUTPUT_STOPPED);
    met_backlog |= report && strstr(report->text, "backlog_limit");
  }
  cr_expect(met_backlog && stopped() < throng_count(everyone()));
  uint64_t hash = hash_of(world);
  rig_reset();
  return hash;
}

Test(storms, end_alike_for_any_instruction_set_and_threads) {
  uint64_t wanted = hash_after_storms(THRONG_ISA_SCALAR, 1);
  FOR_EACH_ISA (isa) cr_expect_eq(hash_after_storms(isa, 3), wanted, "%s", throng_isa_name(isa));
}
