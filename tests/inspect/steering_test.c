#include "inspect/client.h"

#include <string.h>

/* States 1 to 3, transitions 1 to 3. An edit puts a state ahead of them. */
static void describe_door(bool edited) {
  if (edited) STATE("Ajar");
  COLUMN("force", .type = THRONG_F32, .initial = "2.5");
  COLUMN("owner", .type = THRONG_AGENT);
  COLUMN("label", .type = THRONG_SYMBOL);
  EVENT("push", .fields = THRONG_FIELDS(FIELD("by", THRONG_F32)));
  throng_state shut = STATE("Shut"), open = STATE("Open"), swinging = STATE("Swinging\xff");
  TRANSITION(shut, .event = "push", .cond = "_event.data.by > force", .target = "Swinging\xff");
  TRANSITION(swinging, .target = "Open");
  TRANSITION(open, .after = "2s", .target = "Shut");
}

static void set_up(void) {
  rig_set_up();
  world_desc.threads = 2;
  describe_door(false);
  start(2 * BLOCK + 5);
  open_inspector();
}

TestSuite(steering, .init = set_up, .fini = close_all);

static bool try_step(throng_time dt) {
  bool allowed = throng_inspector_poll(inspector, 0);
  if (allowed) run_for(dt);
  return allowed;
}

static void push(uint32_t slot, float by) {
  EXPECT_OK(throng_send(population, agent(slot), event_id("push"), &by, sizeof by));
}

Test(steering, the_overview_counts_agents_and_traffic) {
  cr_assert(!throng_has_probe(population), "it costs nothing until a page asks");
  expect_json(ask("{'do':'send','event':'push','fields':{'by':'3'},'state':1}"), "sent", "32773");
  cr_assert(try_step(2 * THRONG_SECOND));
  push(7, 9);
  cr_assert(try_step(0));
  const json_t *overview = ask("{'do':'overview'}");
  expect_json(overview, "agents", "[32772, 1, 0]");
  expect_json(overview, "traffic", "[32774, 32774, 32773]");
  expect_json(overview, "time", "2.0");
  expect_json(ask("{'do':'list','state':2}"), "agents", "[7]");
  expect_json(ask("{'do':'list','state':1,'from':32771}"), "agents", "[32771, 32772]");
  ask("{'do':'chart'}");
  cr_assert(strstr(reply_body(), "Swinging?"));
}

Test(steering, an_agent_shows_its_vetoes_columns_and_timers) {
  ask("{'do':'set','agent':9,'column':2,'value':'0:4'}");
  ask("{'do':'set','agent':9,'column':3,'value':'<b>'}");
  ask("{'do':'agent','agent':9}");
  push(9, 1);
  push(9, 3);
  cr_assert(try_step(THRONG_SECOND / 2));
  const json_t *shown = ask("{'do':'agent','agent':9}");
  expect_json(shown, "states", "[2]");
  expect_json(shown, "columns",
              "[{'id':1,'value':'2.5'},{'id':2,'value':'4'},{'id':3,'value':'<b>'}]");
  expect_json(shown, "timers", "[{'state':2,'transitions':[3],'left':1.5}]");
  const json_t *history = json_object_get(shown, "history");
  static const char *const kinds[] = {"'vetoed'", "'dropped'", "'taken'", "'taken'"};
  cr_assert_eq(json_array_size(history), COUNT_OF(kinds));
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    expect_json(json_array_get(history, i), "kind", kinds[i]);
  expect_json(json_array_get(history, 0), "data", "{'by':'1'}");
  expect_json(json_array_get(history, 3), "cause", "'eventless'");
}

Test(steering, a_pause_allows_one_step_at_a_time) {
  ask("{'do':'pause','paused':true}");
  cr_assert(!throng_inspector_poll(inspector, THRONG_MILLISECOND));
  ask("{'do':'step'}");
  cr_assert(try_step(0) && !try_step(0));
  int connection = begin_question("{'do':'pause','paused':false}");
  cr_assert(throng_inspector_poll(inspector, INT64_MAX));
  cr_assert_eq(finish_request(connection), 200);
}

Test(steering, a_break_catches_an_agent_that_only_passes_through) {
  ask("{'do':'break','state':3,'on':true}");
  cr_assert(try_step(0));
  push(2 * BLOCK + 1, 3);
  push(BLOCK + 1, 4);
  cr_assert(try_step(0) && !try_step(0));
  expect_json(ask("{'do':'overview'}"), "hit", "{'population':0,'agent':16385,'state':3}");
  const json_t *history = json_object_get(ask("{'do':'agent','agent':16385}"), "history");
  expect_json(json_array_get(history, 0), "data", "{'by':'4'}");
  ask("{'do':'pause','paused':false}");
  cr_assert(try_step(0) && try_step(0));
}

Test(steering, one_agents_break_outlasts_a_reload) {
  ask("{'do':'break','state':2,'agent':5,'on':true}");
  describe_door(true);
  throng_chart *edited = build();
  EXPECT_OK(throng_reload(population, &(throng_population_desc){edited}, NULL));
  throng_chart_destroy(chart);
  chart = edited;
  push(4, 3);
  cr_assert(try_step(0));
  push(3, 3);
  push(5, 3);
  cr_assert(try_step(0) && !try_step(0));
  expect_json(ask("{'do':'overview'}"), "hit", "{'population':0,'agent':5,'state':3}");
}

Test(steering, errors_show_until_they_are_cleared) {
  TRANSITION(STATE("A"), .target = "B");
  cr_assert_null(throng_build(builder, NULL));
  throng_inspector_show_errors(inspector, builder);
  cr_assert_eq(json_array_size(json_object_get(ask("{'do':'overview'}"), "errors")), 1);
  throng_builder *clean = throng_builder_create(NULL);
  throng_inspector_show_errors(inspector, clean);
  throng_builder_destroy(clean);
  expect_json(ask("{'do':'overview'}"), "errors", "[]");
}

Test(steering, populations_may_come_and_go) {
  describe_switch();
  throng_population *second = add_population(2);
  ask("{'do':'agent','population':1,'agent':1}");
  throng_population_destroy(second);
  cr_assert(try_step(0));
  expect_refusal("{'do':'overview','population':1}", "no such population");
}

Test(steering, looking_changes_no_result_and_closing_removes_the_probe) {
  uint64_t hashes[2];
  throng_checkpoint *start = NULL;
  EXPECT_OK(throng_capture(world, &start));
  for (int looks = 0; looks < 2; looks++) {
    if (looks) ask("{'do':'break','state':1,'agent':77,'on':true}");
    EXPECT_OK(throng_rollback(world, start));
    for (uint32_t slot = 0; slot < 2 * BLOCK; slot += 7) push(slot, (float)(slot % 5));
    cr_assert(try_step(THRONG_SECOND));
    EXPECT_OK(throng_hash(world, &hashes[looks]));
  }
  throng_checkpoint_destroy(start);
  cr_assert_eq(hashes[0], hashes[1]);
  throng_inspector_close(inspector);
  inspector = NULL;
  cr_assert(!throng_has_probe(population));
}

Test(steering, a_history_keeps_the_latest_and_forgets_an_abandoned_future) {
  ask("{'do':'agent','agent':0}");
  for (int i = 0; i < 20; i++) push(0, 1);
  cr_assert(try_step(THRONG_SECOND) && try_step(0));
  throng_checkpoint *past = NULL;
  EXPECT_OK(throng_capture(world, &past));
  cr_assert(try_step(THRONG_SECOND));
  for (int i = 0; i < 20; i++) push(0, 2);
  cr_assert(try_step(0));
  cr_assert_eq(json_array_size(json_object_get(ask("{'do':'agent','agent':0}"), "history")), 64);
  EXPECT_OK(throng_rollback(world, past));
  throng_checkpoint_destroy(past);
  cr_assert_eq(json_array_size(json_object_get(ask("{'do':'agent','agent':0}"), "history")), 24);
}

Test(steering, the_host_shares_the_pause) {
  throng_inspector_pause(inspector, true);
  expect_json(ask("{'do':'overview'}"), "paused", "true");
  cr_assert(!try_step(0));
  throng_inspector_pause(inspector, false);
  cr_assert(try_step(0));
}

Test(steering, a_despawned_agent_keeps_its_history_and_loses_its_break) {
  ask("{'do':'break','state':1,'agent':5,'on':true}");
  push(5, 3);
  cr_assert(try_step(0));
  EXPECT_OK(throng_despawn(only(5)));
  expect_json(ask("{'do':'overview'}"), "breaks", "[]");
  const json_t *shown = ask("{'do':'agent','agent':5}");
  expect_json(shown, "phase", "'gone'");
  cr_assert_eq(json_array_size(json_object_get(shown, "history")), 2);
  expect_refusal("{'do':'set','agent':5,'column':1,'value':'1'}", "no living agent");
}
