/* What compare.js does not ask of `invoke`: XState 4, shared ids, costs, despawns and includes. */
#include "machines.h"

#include <stdio.h>
#include <string.h>

#define V4 "'id': 'm', 'predictableActionArguments': true,"

/* What the last step told the host, a line each, less "xstate.". */
static void expect_news(LoneAgent agent, const char *wanted) {
  char news[512] = "";
  throng_outputs outputs = throng_world_outputs(agent.world);
  for (size_t i = 0; i < outputs.count; i++) {
    const char *event = throng_event_about(agent.chart, outputs.items[i].event)->name;
    size_t length = strlen(news);
    (void)snprintf(news + length, sizeof news - length, "%s\n", event + strlen("xstate."));
  }
  cr_expect_str_eq(news, wanted);
}

static bool last_source_is(LoneAgent agent, const char *src) {
  throng_outputs outputs = throng_world_outputs(agent.world);
  return outputs.count &&
         *(const throng_symbol *)outputs.items[outputs.count - 1].payload == throng_symbol_of(src);
}

Test(xstate_actors, version_4_has_its_own_default_ids) {
  LoneAgent agent = start_agent(
      json(MACHINE(V4, "'invoke': [{'src': {'type': 'f'}, 'data': {}, 'onError': 'b'}]")));
  expect_news(agent, "start.actor.m.a:invocation[0]\n");
  cr_expect(last_source_is(agent, "f"));
  deliver(agent, "xstate.error.actor.m.a:invocation[0]");
  expect_news(agent, "stop.actor.m.a:invocation[0]\n");
  cr_expect(is_in(agent, "b"));
  finish_agent(agent);
}

Test(xstate_actors, the_events_of_version_4_get_the_same_answers) {
  const char *const pairs[][2] = {
      {MACHINE("'on': {'done.invoke.x': '.b'},", "'invoke': {'src': 'f', 'id': 'x'}"),
       "xstate.done.actor.x"},
      {MACHINE("", "'invoke': {'src': 'f', 'id': 'x'}, 'on': {'error.platform.x': 'b'}"),
       "xstate.error.actor.x"},
      {MACHINE("", "'invoke': {'src': 'f', 'id': 'x'}, 'on': {'error.platform.y': 'b'}"),
       "error.platform.y"}};
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
    LoneAgent agent = start_agent(json(pairs[i][0]));
    deliver(agent, pairs[i][1]);
    cr_expect(is_in(agent, "b"), "%s", pairs[i][1]);
    finish_agent(agent);
  }
}

Test(xstate_actors, states_that_take_turns_may_share_an_id) {
  LoneAgent agent =
      start_agent(json("{'initial': 'a', 'states': {"
                       "'a': {'invoke': {'id': 'x', 'src': 'first', 'onDone': 'b'}},"
                       "'b': {'invoke': {'id': 'x', 'src': 'skipped'}, 'always': 'c'},"
                       "'c': {'invoke': {'id': 'x', 'src': 'last'}, 'onDone': 'a', 'initial': 'd',"
                       "      'states': {'d': {}}}}}"));
  cr_expect(last_source_is(agent, "first"));
  deliver(agent, "xstate.done.actor.x");
  expect_news(agent, "stop.actor.x\nstart.actor.x\n");
  cr_expect(last_source_is(agent, "last"));
  finish_agent(agent);
}

Test(xstate_actors, only_a_fleeting_state_costs_columns) {
  throng_chart *chart = load_text(
      json("{'initial': 'a', 'states': {'a': {'always': 'b'},"
           "'b': {'invoke': {'src': 'f', 'onDone': 'a'}, 'after': {'9': 'a'},"
           "      'entry': {'type': 'xstate.raise', 'event': 'other'}, 'on': {'go': 'a'}}}}"));
  cr_expect_eq(throng_chart_about(chart)->columns, 0);
  throng_chart_destroy(chart);
}

Test(xstate_actors, an_answer_that_nothing_takes_is_dropped) {
  LoneAgent agent = start_agent(json(MACHINE("", "'invoke': {'src': 'f', 'id': 'x'}")));
  deliver(agent, "xstate.error.actor.x");
  expect_news(agent, "");
  cr_expect(is_in(agent, "a"));
  finish_agent(agent);
}

Test(xstate_actors, despawning_stops_them) {
  LoneAgent agent = start_agent(json(MACHINE("", "'invoke': {'src': 'f', 'id': 'x'}")));
  cr_assert_eq(throng_despawn(throng_all(agent.population)), THRONG_OK);
  advance(agent, 0);
  expect_news(agent, "stop.actor.x\n");
  finish_agent(agent);
}

static void never(const throng_call *call) { (void)call; }

Test(xstate_actors, each_included_copy_starts_its_own) {
  throng_error error;
  LoneAgent agent = {throng_load_chart(THRONG_SOURCE_DIR "/tests/xstate/couriers.scxml", &error)};
  cr_assert(agent.chart, "%s", error.text);
  cr_assert_eq(throng_world_create(NULL, &agent.world), THRONG_OK);
  throng_population_desc desc = {
      .chart = agent.chart, .hooks = &(throng_hook){"isThere", never}, .hook_count = 1};
  cr_assert_eq(throng_population_create(agent.world, &desc, &agent.population), THRONG_OK);
  cr_assert_eq(throng_spawn(agent.population, 1, &agent.handle), THRONG_OK);
  deliver(agent, "order");
  expect_news(agent, "start.actor.path\nstart.actor.path\n");
  finish_agent(agent);
}
