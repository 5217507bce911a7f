/* <t:include>. Each test writes its files in a fresh folder, with the top chart in charts/. */
#include "reading.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define INCLUDE(id, src) "<t:include id='" id "' src='" src "'/>"
#define LEAF CHART("<state id='Leaf'/>")

static char folder[] = "/tmp/throng-includes-XXXXXX";

static void enter_folder(void) {
  cr_assert(mkdtemp(folder) && chdir(folder) == 0);
  cr_assert(mkdir("charts", 0700) == 0 && chdir("charts") == 0 && mkdir("parts", 0700) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static void remove_folder(void) { nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

TestSuite(includes, .init = enter_folder, .fini = remove_folder);

static FILE *create(const char *path) {
  FILE *file = fopen(path, "w");
  cr_assert_not_null(file);
  return file;
}

static void save(const char *path, const char *text) {
  FILE *file = create(path);
  fputs(text, file);
  fclose(file);
}

/* Expects that the file has just one error, though the compiler has seen it too. */
static void expect_only_error(const char *path, throng_problem problem, const char *words) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_file(builder, path);
  throng_error error = {0};
  cr_assert_null(throng_build(builder, &error), "accepted, in place of: %s", words);
  cr_expect_eq(error.problem, problem, "%s", error.text);
  cr_expect_not_null(strstr(error.text, words), "no \"%s\" in: %s", words, error.text);
  const throng_error *second = throng_builder_error(builder, 1);
  cr_expect_null(second, "also: %s", second ? second->text : "");
  throng_builder_destroy(builder);
}

Test(includes, each_copy_has_its_own_states_data_and_local_events) {
  save("parts/gun.scxml",
       CHART("<datamodel><data id='ammo' expr='6'/><data id='heat' t:local='true'/></datamodel>"
             "<t:event name='fire' local='true'/><t:event name='reload'/>"
             "<initial><transition target='Ready'/></initial><state id='Hot'/>"
             "<state id='Ready'><transition event='fire' target='Hot'/></state>"));
  LoneAgent agent = start_agent(
      CHART("<parallel><t:include id='Left' src='parts/gun.scxml'/>"
            "<t:include id='Right' src='parts/gun.scxml'><param name='ammo' expr='2'/></t:include>"
            "</parallel>"));
  cr_expect_eq(number_in(agent, "Left.ammo"), 6);
  cr_expect_eq(number_in(agent, "Right.ammo"), 2);
  cr_expect_eq(
      throng_column_about(agent.chart, throng_find_column(agent.chart, "Left.heat"))->local_to,
      throng_find_state(agent.chart, "Left"));
  deliver(agent, "Right.fire");
  cr_expect(is_in(agent, "Left.Ready") && is_in(agent, "Right.Hot"));
  finish_agent(agent);
}

Test(includes, a_transition_of_the_include_uses_the_outer_names) {
  save("leaf.scxml", LEAF);
  LoneAgent agent = start_agent(
      CHART("<t:include id='A' src='leaf.scxml'><transition event='go' target='Leaf'/></t:include>"
            "<state id='Leaf'/>"));
  cr_expect(is_in(agent, "A.Leaf"));
  deliver(agent, "go");
  cr_expect(is_in(agent, "Leaf"));
  finish_agent(agent);
}

Test(includes, a_path_starts_at_the_including_file) {
  save("top.scxml", CHART(INCLUDE("A", "./parts/a.scxml")));
  save("parts/a.scxml", CHART(INCLUDE("B", "b.scxml")));
  save("parts/b.scxml", CHART(INCLUDE("C", "../link.scxml")));
  save("leaf.scxml", LEAF);
  cr_assert(symlink("leaf.scxml", "link.scxml") == 0 && symlink("charts", "../alias") == 0);
  throng_error error = {0};
  throng_chart *chart = throng_load_chart("../alias/top.scxml", &error);
  cr_assert_not_null(chart, "%s", error.text);
  cr_expect_neq(throng_find_state(chart, "A.B.C.Leaf"), 0);
  throng_chart_destroy(chart);
}

Test(includes, an_error_names_the_included_file) {
  save("top.scxml", CHART(INCLUDE("A", "parts/a.scxml") INCLUDE("B", "parts/../parts/a.scxml")));
  save("parts/a.scxml", CHART("<state colour='red'/>"));
  expect_only_error("../charts/top.scxml", THRONG_PROBLEM_UNKNOWN, "../charts/parts/a.scxml:2:1: ");
  save("parts/a.scxml", "");
  expect_only_error("top.scxml", THRONG_PROBLEM_SYNTAX, "parts/a.scxml:1:1: ");
  save("top.scxml", CHART(INCLUDE("A", "parts/a.scxml")));
  save("parts/a.scxml", IN_STATE("<transition target='Nowhere'/>"));
  expect_only_error("top.scxml", THRONG_PROBLEM_UNKNOWN, "parts/a.scxml:3:1: ");
}

Test(includes, refuses_a_cycle) {
  save("top.scxml", CHART(INCLUDE("A", "parts/a.scxml")));
  save("parts/a.scxml", CHART(INCLUDE("B", "../top.scxml")));
  expect_only_error("top.scxml", THRONG_PROBLEM_STRUCTURE,
                    "parts/a.scxml:2:1: error: the includes form a cycle: 'top.scxml'");
}

Test(includes, refuses_all_but_a_plain_file_within_the_folder) {
  save("../outside.scxml", LEAF);
  save("../charts.scxml", LEAF);
  cr_assert(symlink("../outside.scxml", "link.scxml") == 0 && symlink("..", "up") == 0);
  cr_assert_eq(mkfifo("pipe", 0600), 0);
  static const char *const cases[][2] = {{CHART(INCLUDE("A", "../outside.scxml")), "leads out of"},
                                         {CHART(INCLUDE("A", "../charts.scxml")), "leads out of"},
                                         {CHART(INCLUDE("A", "link.scxml")), "leads out of"},
                                         {CHART(INCLUDE("A", "up/outside.scxml")), "leads out of"},
                                         {CHART(INCLUDE("A", "/a.scxml")), "a path relative"},
                                         {CHART(INCLUDE("A", "file:a.scxml")), "a path relative"},
                                         {CHART(INCLUDE("A", "parts\\a.scxml")), "with / between"},
                                         {CHART(INCLUDE("A", "absent.scxml")), "No such file"},
                                         {CHART(INCLUDE("A", "parts")), "not a plain file"},
                                         {CHART(INCLUDE("A", "pipe")), "not a plain file"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(cases[i][0], THRONG_PROBLEM_FILE, 2, cases[i][1]);
}

Test(includes, text_with_no_name_includes_nothing) {
  static const char text[] = CHART(INCLUDE("A", "leaf.scxml"));
  save("leaf.scxml", LEAF);
  throng_builder *builder = throng_builder_create(NULL);
  cr_assert_eq(throng_read_chart_text(builder, text, strlen(text), NULL), THRONG_BAD_CHART);
  cr_expect_not_null(strstr(throng_builder_error(builder, 0)->text, "has no file name"));
  throng_builder_destroy(builder);
}

/* Saves the files 0 to `depth`. Each but the last includes the next `width` times. */
static void save_tree(int depth, int width, const char *last) {
  char name[16] = "0";
  for (int level = 1; level <= depth; level++) {
    FILE *file = create(name);
    snprintf(name, sizeof name, "%d", level);
    fputs("<scxml xmlns:t='urn:throng'>", file);
    for (int i = 0; i < width; i++) fprintf(file, INCLUDE("C%d", "%s"), i, name);
    fputs("</scxml>", file);
    fclose(file);
  }
  save(name, last);
}

Test(includes, bounds_the_depth) {
  save_tree(17, 1, LEAF);
  expect_only_error("0", THRONG_PROBLEM_LIMIT, "limit of 16 nested includes");
  throng_chart *chart = throng_load_chart("1", NULL);
  cr_expect_not_null(chart);
  throng_chart_destroy(chart);
}

Test(includes, bounds_the_number_of_copies) {
  save_tree(10, 10, LEAF);
  expect_only_error("0", THRONG_PROBLEM_LIMIT, "limit of 4096 copies");
}

Test(includes, bounds_the_size_of_the_copies_with_entities_expanded) {
  static char text[2048];
  snprintf(text, sizeof text,
           "<!DOCTYPE scxml [<!ENTITY a '%01000d'><!ENTITY b '&a;&a;&a;&a;&a;&a;&a;&a;'>]>"
           "<scxml version='&b;&b;&b;&b;&b;&b;&b;&b;'><state/></scxml>",
           0);
  save_tree(2, 20, text);
  expect_only_error("0", THRONG_PROBLEM_LIMIT, "limit of 16 MiB");
}
