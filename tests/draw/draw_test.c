#include "check/random_chart.h"
#include "picture.h"
#include "xstate/machines.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <throng/draw.h>

/* `lines` ends with a null. */
static void expect_words(throng_chart *chart, const char *const *lines) {
  throng_bytes words = words_drawn(chart);
  for (; *lines; lines++)
    cr_expect(strstr(words.data, *lines), "no \"%s\" in:\n%s", *lines, (char *)words.data);
  throng_bytes_release(&words);
}

#define EXPECT_WORDS(chart, ...) expect_words(chart, (const char *[]){__VA_ARGS__, NULL})

Test(draw, says_what_states_and_transitions_do) {
  throng_chart *chart =
      chart_of("<scxml xmlns:t='urn:throng' name='Demo'><datamodel><data id='x'/></datamodel>"
               "<transition event='reset' target='A'/><transition event=\"'ping'\"/>"
               "<state id='A' t:defer='later'>"
               "<onentry><assign location='x' expr='1'/><t:call name='wake'/></onentry>"
               "<onexit><if cond='x'><raise event='e'/><else/><t:despawn/></if></onexit>"
               "<t:onupdate><send event='e' target='#_parent' delay='1s'/></t:onupdate>"
               "<history id='Last' type='deep'><transition target='P'/></history>"
               "<parallel id='P'><state id='L'/><state id='R'/></parallel>"
               "<transition event='go' cond='x &lt; 2' t:weight='3' target='L R' type='internal'/>"
               "<transition t:after='2s' target='End'><log label='bye'/></transition>"
               "<transition event='hit'><cancel sendid='k'/></transition>"
               "</state><final id='End'/></scxml>");
  EXPECT_WORDS(chart, "Demo\nping\n", "any state\n", "entry / x = 1; wake()\n",
               "exit / if x {raise e} else {despawn}\n", "update / send e to host after 1s\n",
               "later / defer\n", "hit / cancel k\n", "H*\nLast\n", "go [x < 2] (weight 3)\n",
               "after 2s\n/ log bye\n");
}

#ifdef HAS_XSTATE
Test(draw, shows_a_machine_as_its_author_wrote_it) {
  throng_bytes words = words_drawn(chart_of(json(
      "{'initial': 'a', 'states': {"
      "'a': {'after': {'100': 'b', 'LONG': 'c'}, 'on': {'*': {'actions': 'note'}}},"
      "'b': {'after': {'T': 'c'}, 'entry': [{'type': 'say', 'n': 1}, {'type': 'say', 'n': 2}]},"
      "'c': {'on': {'go': {'target': 'a', 'guard': '!ready'},"
      "             'no': {'target': 'a', 'guard': {'type': 'not', 'guard': 'x && y'}}}}}}")));
  const char *const lines[] = {"after 100ms\n",      "after LONG\n",
                               "after T\n",          "go [!ready]\n",
                               "no [!`x && y`()]\n", "say({\"n\":1}); say({\"n\":2})\n"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
    cr_expect(strstr(words.data, lines[i]), "no %s in:\n%s", lines[i], (char *)words.data);
  cr_expect_null(strstr(words.data, "xstate"), "%s", (char *)words.data);
  throng_bytes_release(&words);
}

Test(draw, leaves_out_what_the_reader_of_a_machine_adds) {
  throng_bytes words = words_drawn(chart_of(json(
      "{'id': 'm', 'type': 'parallel', 'invoke': {'src': 'beat'}, 'on': {'*': {'actions': 'note'}},"
      "'states': {'l': {'initial': 'a', 'states': {'z': {'type': 'final'},"
      "  'a': {'invoke': {'src': 'fetch', 'id': 'f', 'onDone': 'p', 'onError': 'z'}},"
      "  'p': {'type': 'parallel', 'on': {'again': '.x'}, 'onDone': 'z',"
      "        'states': {'x': {'on': {'go': {'actions': 'step'}}}, 'y': {}}}}},"
      "'r': {'initial': 'b', 'states': {'b': {'type': 'final', 'on': {'*': {}}}}}}}")));
  const char *const lines[] = {"m\ninvoke beat as 0.m\n* / note()\n",
                               "a\ninvoke fetch as f\n",
                               "done: f\n",
                               "error: f\n",
                               "onDone\n",
                               "[all regions are done]\n"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
    cr_expect(strstr(words.data, lines[i]), "no %s in:\n%s", lines[i], (char *)words.data);
  const char *const added[] = {"xstate", "In('x", "regions\n", "\nm\n"};
  for (size_t i = 0; i < sizeof added / sizeof *added; i++)
    cr_expect_null(strstr(words.data, added[i]), "%s in:\n%s", added[i], (char *)words.data);
  throng_bytes_release(&words);
}
#endif

Test(draw, leaves_a_division_that_the_author_wrote) {
  EXPECT_WORDS(chart_of("<scxml xmlns:t='urn:throng'><datamodel><data id='T'/></datamodel>"
                        "<state><transition t:afterexpr='`T` / 1000'/></state></scxml>"),
               "after `T` / 1000\n");
}

static throng_chart *chart_named(const char *name) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_describe_chart(builder, &(throng_chart_desc){.name = name});
  throng_add_state(
      builder,
      &(throng_state_desc){.name = name, .on_entry = THRONG_ACTIONS({THRONG_LOG, .label = name})});
  return build_or_fail(builder);
}

Test(draw, keeps_names_as_text) {
  static const char *const names[] = {"\"];x->y",
                                      "\\N\\l\\G\\\\",
                                      "\\",
                                      "]",
                                      "]]>-->",
                                      "&amp;&#65;&nbsp;&",
                                      "漢字😀שלום",
                                      "<img src=\"a.png\"/>",
                                      "</b></td><td href=\"x\"><b>",
                                      "<script>a()</script>",
                                      "%s%n"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    EXPECT_WORDS(chart_named(names[i]), names[i]);
}

Test(draw, shows_what_xml_cannot_hold) {
  EXPECT_WORDS(chart_named("a\x01\x1B\x7F\xFF\xC0\x80\xED\xA0\x80\xEF\xBF\xBFz\xE2\x82"),
               "a␁␛��������z��\n");
}

Test(draw, wraps_and_cuts_long_text) {
  static char name[4096];
  memset(name, 'w', sizeof name - 1);
  EXPECT_WORDS(chart_named(name), "w\nw", "w…\n");
  EXPECT_WORDS(chart_named("one two three four five six seven eight nine"), "eight\nnine\n");
}

Test(draw, lays_out_tangled_charts) {
  const char *more = getenv("THRONG_SEEDS");
  for (int seed = more ? (int)strtol(more, NULL, 10) : 100; seed > 0; seed--) {
    char *text = random_scxml((uint64_t)seed, 2 + seed % 30);
    EXPECT_WORDS(chart_of(text), "s0\n");
    free(text);
  }
}

Test(draw, names_distant_targets_in_a_large_chart) {
  char *text = random_scxml(1, 300);
  EXPECT_WORDS(chart_of(text), " → s");
  free(text);
}

Test(draw, returns_the_complaints_of_graphviz, .init = cr_redirect_stderr) {
  throng_bytes svg = {0};
  throng_error error;
  cr_expect_eq(throng_draw_svg("digraph {", &svg, &error), THRONG_BAD_ARGUMENT);
  cr_expect(strstr(error.text, "syntax error"), "%s", error.text);
  cr_expect_eq(throng_draw_svg("digraph { a [shape=oops] }", &svg, &error), THRONG_LIMIT);
  cr_expect(strstr(error.text, "oops"), "%s", error.text);
  cr_expect_eq(throng_draw_svg(NULL, &svg, NULL), THRONG_BAD_ARGUMENT);
  cr_expect_eq(svg.size, 0);
  EXPECT_WORDS(chart_named("after"), "after\n");
  fflush(stderr);
  cr_expect_stderr_eq_str("");
}

Test(draw, refuses_a_huge_graph) {
  throng_bytes dot = {0}, svg = {0};
  throng_bytes_append(&dot, "digraph {", strlen("digraph {"));
  for (int i = 0; i <= 30000; i++) {
    char node[16];
    throng_bytes_append(&dot, node, (size_t)snprintf(node, sizeof node, "n%d;", i));
  }
  throng_bytes_append(&dot, "}", 1);
  throng_error error;
  cr_expect_eq(throng_draw_svg(dot.data, &svg, &error), THRONG_LIMIT);
  cr_expect(strstr(error.text, "too large to draw"), "%s", error.text);
  throng_bytes_release(&dot);
}

static void *draw_small_graph(void *svg) {
  throng_draw_svg("digraph ring { a -> b -> c -> a }", svg, NULL);
  return NULL;
}

Test(draw, serves_several_threads) {
  enum { THREADS = 4 };
  pthread_t threads[THREADS];
  throng_bytes svgs[THREADS] = {0};
  for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, draw_small_graph, &svgs[i]);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  for (int i = 1; i < THREADS; i++) cr_expect_str_eq(svgs[i].data, svgs[0].data);
  for (int i = 0; i < THREADS; i++) throng_bytes_release(&svgs[i]);
}

static void *allocate_rationed(void *ration, size_t size, size_t alignment) {
  (void)alignment;
  return (*(int *)ration)-- > 0 ? malloc(size) : NULL;
}

static void release(void *ration, void *memory, size_t size) {
  (void)ration, (void)size;
  free(memory);
}

Test(draw, appends_nothing_when_out_of_memory) {
  throng_chart *chart = chart_named("A");
  throng_status status = THRONG_NO_MEMORY;
  for (int most = 0; status; most++) {
    int ration = most;
    throng_bytes dot = {.allocator = {allocate_rationed, release, &ration}}, svg = dot;
    status = throng_write_dot(chart, &dot, NULL);
    cr_assert_eq(dot.size == 0, status == THRONG_NO_MEMORY);
    if (!status) status = throng_draw_svg(dot.data, &svg, NULL);
    cr_assert_eq(svg.size == 0, status == THRONG_NO_MEMORY);
    throng_bytes_release(&dot);
    throng_bytes_release(&svg);
  }
  throng_chart_destroy(chart);
}
