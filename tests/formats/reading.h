/* Loading charts from text, and running one agent of them. */
#ifndef THRONG_TESTS_READING_H
#define THRONG_TESTS_READING_H

#include <criterion/criterion.h>
#include <throng/throng.h>

/* The body starts on line 2. */
#define CHART(body) \
  "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:t='urn:throng'>\n" body "</scxml>"

/* The actions start on line 3. */
#define ON_ENTRY(actions) \
  CHART("<datamodel><data id='x' expr='0'/></datamodel><state id='A'><onentry>\n" actions \
        "</onentry></state>")

/* The content starts on line 3. */
#define IN_STATE(content) CHART("<state id='A'>\n" content "</state>")
#define DATA(content) CHART("<datamodel>\n" content "</datamodel><state/>")

/* A builder that has read the text, under the name "test.scxml". */
throng_builder *read_bytes(const char *bytes, size_t size, throng_status *status);

/* Each fails the test if the chart has an error. */
throng_chart *load_bytes(const char *bytes, size_t size);
throng_chart *load_text(const char *text);

/* Expects the reader's first error to be this one, at column 1 of `line` if that is not 0. */
void expect_refusal(const char *text, throng_problem problem, uint32_t line, const char *words);

/* Expects the text to be read, but not to build. */
void expect_build_error(const char *text, const char *words);

typedef struct {
  throng_chart *chart;
  throng_world *world;
  throng_population *population;
  throng_agent handle;
} LoneAgent;

/* Spawns an agent and takes its first step. */
LoneAgent start_agent(const char *text);
void finish_agent(LoneAgent agent);

void advance(LoneAgent agent, throng_time dt);
void deliver(LoneAgent agent, const char *event);
bool is_in(LoneAgent agent, const char *state);
double number_in(LoneAgent agent, const char *column);

#endif
