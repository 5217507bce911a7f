/* A host may add parts in any order, across subcharts, and may edit the chart later. */
#include "round_trip.h"

#include "property/dice.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  Dice dice;
  throng_builder *builder;
  int names;
  char name[16];
} Host;

static const char *new_name(Host *host) {
  (void)snprintf(host->name, sizeof host->name, "n%d", host->names++);
  return host->name;
}

/* It may be 0, or lie outside the open subchart. */
static throng_state any_state(Host *host) {
  int count = 0;
  while (throng_builder_state(host->builder, (throng_state)count + 1)) count++;
  return (throng_state)between(&host->dice, 0, count);
}

/* Each subchart's x hides the outer one, so a part in the wrong scope writes another column. */
static const throng_action draw = {THRONG_ASSIGN, .column = "x", .expr = "x / 2 + random()"};

static void add_state(Host *host) {
  throng_state_desc desc = {.parent = any_state(host), .on_entry = {&draw, 1}};
  if (chance(&host->dice, 70)) desc.name = new_name(host);
  if (chance(&host->dice, 60)) desc.kind = THRONG_PARALLEL;
  throng_add_state(host->builder, &desc);
}

static void add_transition(Host *host) {
  throng_transition_desc desc = {any_state(host), .actions = {&draw, 1}};
  desc.event = chance(&host->dice, 50) ? "go" : new_name(host);
  throng_add_transition(host->builder, &desc);
}

static void add_column(Host *host) {
  throng_column_desc desc = {new_name(host), THRONG_VEC2, "vec2(1, 2)"};
  if (chance(&host->dice, 50)) desc.local_to = any_state(host);
  throng_add_column(host->builder, &desc);
}

static void add_event(Host *host) {
  throng_add_event(host->builder,
                   &(throng_event_desc){new_name(host), .local = chance(&host->dice, 50)});
}

static void add_parts(Host *host, int count);

static void add_subchart(Host *host) {
  throng_begin_subchart(host->builder, &(throng_subchart_desc){new_name(host), any_state(host),
                                                               THRONG_PARAMS({"x", "x + 1"})});
  throng_add_column(host->builder, &(throng_column_desc){"x"});
  add_parts(host, below(&host->dice, 7));
  throng_end_subchart(host->builder);
}

static void add_parts(Host *host, int count) {
  static void (*const calls[])(Host *) = {add_state,  add_state, add_transition, add_transition,
                                          add_column, add_event, add_subchart};
  for (int i = 0; i < count; i++) PICK(&host->dice, calls)(host);
}

/* The first state stays, so that the chart is never empty. */
static void edit(Host *host) {
  throng_state removed = any_state(host);
  if (removed > 1) throng_remove_state(host->builder, removed);
  throng_state source = any_state(host);
  if (throng_builder_transition(host->builder, source, 0))
    throng_remove_transition(host->builder, source, 0);
  add_parts(host, below(&host->dice, 4));
}

Test(convert, keeps_the_ids_of_any_order_of_calls_and_edits) {
  for (uint64_t seed = 1; seed <= 150; seed++) {
    Host host = {{seed}, throng_builder_create(NULL)};
    throng_add_column(host.builder, &(throng_column_desc){"x", THRONG_F64});
    throng_add_state(host.builder, &(throng_state_desc){.kind = THRONG_PARALLEL});
    add_parts(&host, below(&host.dice, 14));
    for (int version = 0; version < 3; version++) {
      throng_chart *chart = build(host.builder);
      host.builder = throng_reopen(chart, NULL);
      free(expect_round_trip(chart));
      edit(&host);
    }
    throng_builder_destroy(host.builder);
  }
}
