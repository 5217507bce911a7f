/* Inside a callback of any kind, the world can be read but not changed. */
#include "support/rig.h"

RIG_SUITE(busy);

static throng_population *bystanders;
static throng_sender *old_sender;
static uint32_t callbacks;

static void expect_locked(throng_population *locked) {
  throng_selection all = throng_all(locked);
  throng_agent first = throng_agent_at(locked, 0);
  throng_event flip = event_id("flip");
  throng_state on = state_id("On");
  throng_batch batch = {.count = 1, .agents = THRONG_ARRAY(&first), .event = flip};
  throng_sender *sender = NULL;
  const int statuses[] = {throng_spawn(locked, 1, NULL),
                          throng_despawn(all),
                          throng_send(locked, first, flip, NULL, 0),
                          throng_send_batch(locked, &batch),
                          throng_broadcast(all, MESSAGE("flip")),
                          throng_dispatch(locked, first, MESSAGE("flip")),
                          throng_request(all, on),
                          throng_request_named(all, "On", NULL),
                          throng_pause(all, true),
                          throng_disable(all, on, true),
                          throng_set_time_left(all, on, 0, 0),
                          throng_scale_time_left(all, 0, 2),
                          throng_trace(all, true),
                          throng_clear_changes(locked, 0),
                          throng_step_every(locked, 2),
                          throng_move_arrays(locked, NULL, 9),
                          throng_reserve(locked, &(throng_capacity){9}),
                          throng_give_keys(all, 0),
                          throng_forward(locked, first, MESSAGE("flip")),
                          throng_set_probe(locked, NULL),
                          throng_traffic(locked, NULL, 0),
                          throng_sender_create(locked, &sender),
                          throng_sender_send(old_sender, agent(0), MESSAGE("flip")),
                          throng_sender_send_batch(old_sender, &batch)};
  for (size_t i = 0; i < COUNT_OF(statuses); i++)
    cr_expect_eq(statuses[i], THRONG_BUSY, "call %zu gave %d", i, statuses[i]);
  throng_population_destroy(locked);
  cr_expect_eq(throng_count(all), 1);
}

static void meddle_with_world(void) {
  throng_population *made = NULL;
  throng_symbol symbol = 0;
  expect_locked(population);
  expect_locked(bystanders);
  EXPECT_STATUS(throng_step(world, 0), THRONG_BUSY);
  EXPECT_STATUS(throng_begin_step(world, 0), THRONG_BUSY);
  EXPECT_STATUS(throng_end_step(world), THRONG_BUSY);
  EXPECT_STATUS(throng_run_jobs(world, 0, 1), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_job_dispatch(world, 0, agent(0), MESSAGE("flip")), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_intern(world, "north", &symbol), THRONG_BUSY);
  EXPECT_STATUS(throng_population_create(world, &(throng_population_desc){chart}, &made),
                THRONG_BUSY);
  EXPECT_STATUS(throng_tie_id(bystanders, throng_agent_at(bystanders, 0), 0, 7), THRONG_BUSY);
  throng_world_destroy(world);
  callbacks++;
}

static void meddle(const throng_call *call) {
  (void)call;
  meddle_with_world();
}

static void meddle_as_onlooker(void) {
  meddle_with_world();
  EXPECT_STATUS(throng_tie_id(population, agent(0), 0, 7), THRONG_BUSY);
  EXPECT_STATUS(throng_tie_agent(population, agent(0), 0, agent(0)), THRONG_BUSY);
}

static void meddle_as_guard(const throng_call *call) {
  meddle_as_onlooker();
  EXPECT_STATUS(throng_call_raise(call, 0, MESSAGE("flip")), THRONG_BUSY);
  EXPECT_STATUS(throng_call_send(call, 0, agent(0), MESSAGE("flip")), THRONG_BUSY);
  EXPECT_STATUS(throng_call_spawn(call, 0, population, NULL), THRONG_BUSY);
  EXPECT_STATUS(throng_call_despawn(call, 0, agent(0)), THRONG_BUSY);
  call->passes[0] = true;
}

static void describe_timed_switch(void) {
  describe_switch();
  TRANSITION(2, .after = "1s", .target = "Off");
  population_desc.features = THRONG_WITH_EVERYTHING;
}

static void start_with_bystanders(void) {
  prepare(1);
  describe_timed_switch();
  bystanders = add_population(1);
  EXPECT_OK(throng_sender_create(population, &old_sender));
  run_for(0);
  callbacks = 0;
}

static void start_meddling(void) {
  describe_timed_switch();
  TRANSITION(1, .event = "go", .cond = "ask()", .target = "Off",
             .actions = THRONG_ACTIONS(CALL("act")));
  HOOK(THRONG_ON_NAME, .name = "ask", .callback = meddle_as_guard);
  HOOK(THRONG_ON_NAME, .name = "act", .callback = meddle);
  for (throng_occasion on = THRONG_ON_EXIT; on <= THRONG_ON_UPDATE; on++)
    HOOK(on, .name = "Off", .callback = meddle);
  start_with_bystanders();
}

Test(busy, during_a_step) {
  start_meddling();
  deliver(0, "go");
  cr_expect_geq(callbacks, 6);
  EXPECT_SLOTS(all_in("Off"), 0);
  expect_stats((throng_stats){.handled = 1});
  expect_outputs(0);
}

Test(busy, during_a_dispatch) {
  start_meddling();
  cr_expect_eq(throng_dispatch(population, agent(0), MESSAGE("go")), 1);
  cr_expect_geq(callbacks, 5);
  EXPECT_OK(throng_spawn(bystanders, 1, NULL));
}

Test(busy, during_a_despawn) {
  start_meddling();
  EXPECT_OK(throng_despawn(everyone()));
  cr_expect_eq(callbacks, 1);
  EXPECT_OK(throng_spawn(bystanders, 1, NULL));
}

static void meddle_as_logger(void *context, const throng_output *output) {
  (void)context, (void)output;
  meddle_as_onlooker();
}

Test(busy, in_a_logger) {
  world_desc.logger.log = meddle_as_logger;
  describe_timed_switch();
  TRANSITION(0, .event = "go", .actions = THRONG_ACTIONS({THRONG_LOG, .expr = "trail"}));
  start_with_bystanders();
  deliver(0, "go");
  cr_expect_eq(callbacks, 1);
}

static void meddle_as_probe(void *context, const throng_sighting *sighting) {
  (void)context, (void)sighting;
  meddle_as_onlooker();
}

Test(busy, in_a_probe) {
  describe_timed_switch();
  start_with_bystanders();
  throng_agent followed = agent(0);
  EXPECT_OK(throng_set_probe(population, &(throng_probe){meddle_as_probe, NULL, &followed, 1}));
  deliver(0, "flip");
  cr_expect_geq(callbacks, 1);
}

static void meddle_as_profiler(void *context, throng_zone zone) {
  (void)context, (void)zone;
  meddle_as_onlooker();
}

Test(busy, in_a_profiler) {
  world_desc.profiler = (throng_profiler){meddle_as_profiler, meddle_as_profiler};
  describe_timed_switch();
  start_with_bystanders();
  uint32_t slot = 0;
  throng_batch batch = {1, .slots = THRONG_ARRAY(&slot), .event = event_id("flip")};
  EXPECT_OK(throng_send_batch(population, &batch));
  cr_expect_eq(callbacks, 2);
  run_for(0);
  cr_expect(is_in(0, "On"));
}
