#include "reading.h"

#include <string.h>

throng_builder *read_bytes(const char *bytes, size_t size, throng_status *status) {
  throng_builder *builder = throng_builder_create(NULL);
  *status = throng_read_chart_text(builder, bytes, size, "test.scxml");
  return builder;
}

throng_chart *load_bytes(const char *bytes, size_t size) {
  throng_status status = THRONG_OK;
  throng_builder *builder = read_bytes(bytes, size, &status);
  throng_error error = {0};
  throng_chart *chart = throng_build(builder, &error);
  throng_builder_destroy(builder);
  cr_assert_not_null(chart, "%s", error.text);
  cr_assert_eq(status, THRONG_OK);
  return chart;
}

throng_chart *load_text(const char *text) { return load_bytes(text, strlen(text)); }

void expect_refusal(const char *text, throng_problem problem, uint32_t line, const char *words) {
  throng_status status = THRONG_OK;
  throng_builder *builder = read_bytes(text, strlen(text), &status);
  cr_assert_eq(status, THRONG_BAD_CHART, "accepted: %s", text);
  throng_error error = {0};
  cr_expect_null(throng_build(builder, &error));
  cr_expect_eq(error.problem, problem, "problem %d in: %s", error.problem, error.text);
  cr_expect(!line || (error.line == line && error.column == 1), "misplaced: %s", error.text);
  cr_expect_not_null(strstr(error.text, words), "no \"%s\" in: %s", words, error.text);
  throng_builder_destroy(builder);
}

void expect_build_error(const char *text, const char *words) {
  throng_status status = THRONG_OK;
  throng_builder *builder = read_bytes(text, strlen(text), &status);
  throng_error error = {0};
  cr_expect_eq(status, THRONG_OK, "%s", text);
  cr_expect_null(throng_build(builder, &error), "%s", text);
  cr_expect(strstr(error.text, words), "no \"%s\" in: %s", words, error.text);
  throng_builder_destroy(builder);
}

LoneAgent start_agent(const char *text) {
  LoneAgent agent = {.chart = load_text(text)};
  throng_population_desc desc = {.chart = agent.chart};
  cr_assert_eq(throng_world_create(NULL, &agent.world), THRONG_OK);
  cr_assert_eq(throng_population_create(agent.world, &desc, &agent.population), THRONG_OK);
  cr_assert_eq(throng_spawn(agent.population, 1, &agent.handle), THRONG_OK);
  advance(agent, 0);
  return agent;
}

void finish_agent(LoneAgent agent) {
  throng_world_destroy(agent.world);
  throng_chart_destroy(agent.chart);
}

void advance(LoneAgent agent, throng_time dt) {
  cr_assert_eq(throng_step(agent.world, dt), THRONG_OK);
}

void deliver(LoneAgent agent, const char *event) {
  throng_event id = throng_find_event(agent.chart, event);
  cr_assert_eq(throng_send(agent.population, agent.handle, id, NULL, 0), THRONG_OK);
  advance(agent, 0);
}

bool is_in(LoneAgent agent, const char *state) {
  return throng_is_in(agent.population, agent.handle, throng_find_state(agent.chart, state));
}

double number_in(LoneAgent agent, const char *column) {
  const double *values =
      throng_column_read(agent.population, throng_find_column(agent.chart, column), THRONG_F64);
  cr_assert_not_null(values, "no f64 column %s", column);
  return values[0];
}
