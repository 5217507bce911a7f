#include <string.h>

#include "support/rig.h"

RIG_SUITE(about);

Test(about, ids_are_those_that_the_builder_gave) {
  throng_describe_chart(builder, &(throng_chart_desc){.name = "unit"});
  throng_state alive = STATE("Alive");
  throng_state dead = STATE("Dead", .kind = THRONG_FINAL);
  throng_state idle = STATE("Idle", .parent = alive);
  throng_column hp = COLUMN("hp", .type = THRONG_F32);
  throng_event hit = EVENT("hit");
  TRANSITION(idle, .event = "hit", .target = "Dead");
  start(1);
  cr_expect(state_id("Alive") == alive && state_id("Dead") == dead && state_id("Idle") == idle);
  cr_expect_eq(throng_find_column(chart, "hp"), hp);
  cr_expect_eq(event_id("hit"), hit);
  cr_expect(throng_is_in(population, agent(0), idle));

  const throng_chart_info *info = throng_chart_about(chart);
  cr_expect_str_eq(info->name, "unit");
  cr_expect(info->states == 3 && info->columns == 1 && info->transitions == 1);
  cr_expect_eq(throng_state_about(chart, idle)->parent, alive);
  cr_expect_eq(throng_state_about(chart, dead)->kind, THRONG_FINAL);
  cr_expect(throng_state_about(chart, idle)->atomic && !throng_state_about(chart, alive)->atomic);
}

Test(about, what_the_chart_lacks_is_zero_or_null) {
  describe_switch();
  chart = build();
  const throng_chart_info *info = throng_chart_about(chart);
  cr_expect_eq(throng_find_state(chart, "Dim"), 0);
  cr_expect_eq(throng_find_column(chart, NULL), 0);
  cr_expect_eq(throng_find_event(chart, "flipper"), 0);
  cr_expect_eq(throng_find_field(chart, event_id("flip"), "digit"), 0);
  cr_expect(!throng_state_about(chart, 0) && !throng_state_about(chart, info->states + 1));
  cr_expect(!throng_event_about(chart, 0) && !throng_event_about(chart, info->events + 1));
  cr_expect(!throng_column_about(chart, 0) && !throng_column_about(chart, info->columns + 1));
}

Test(about, a_payload_is_laid_out_as_a_c_struct) {
  typedef struct {
    bool critical;
    double amount;
    int32_t kind;
  } HitPayload;
  throng_event hit =
      EVENT("hit", .fields = THRONG_FIELDS(FIELD("critical", THRONG_BOOL),
                                           FIELD("amount", THRONG_F64), FIELD("kind", THRONG_I32)));
  STATE("Idle");
  chart = build();
  const throng_event_info *info = throng_event_about(chart, hit);
  cr_assert_eq(info->field_count, 3);
  cr_expect_eq(info->fields[1].offset, offsetof(HitPayload, amount));
  cr_expect_eq(info->fields[2].offset, offsetof(HitPayload, kind));
  cr_expect_eq(info->payload_size, sizeof(HitPayload));
  cr_expect_not(info->handled);
}

Test(about, fields_of_one_name_and_type_share_an_id) {
  throng_event hit = EVENT("hit", .fields = THRONG_FIELDS(FIELD("amount", THRONG_F32)));
  throng_event heal = EVENT("heal", .fields = THRONG_FIELDS(FIELD("amount", THRONG_F32)));
  throng_event pay = EVENT("pay", .fields = THRONG_FIELDS(FIELD("amount", THRONG_U32)));
  STATE("Idle");
  chart = build();
  cr_expect_eq(throng_find_field(chart, hit, "amount"), throng_find_field(chart, heal, "amount"));
  cr_expect_neq(throng_find_field(chart, hit, "amount"), throng_find_field(chart, pay, "amount"));
}

Test(about, an_unmentioned_event_finds_its_longest_prefix_or_the_wildcard) {
  throng_state idle = STATE("Idle");
  TRANSITION(idle, .event = "a.b");
  TRANSITION(idle, .event = "a");
  TRANSITION(idle, .event = "*");
  chart = build();
  cr_expect_eq(event_id("a.b.c"), event_id("a.b"));
  cr_expect_eq(event_id("a.bc"), event_id("a"));
  cr_expect_str_eq(throng_event_about(chart, event_id("ab"))->name, "*");
}

Test(about, the_builder_copies_its_text) {
  char name[] = "Walk";
  TRANSITION(STATE("Idle"), .event = "go", .target = name);
  STATE(name);
  memset(name, 'x', strlen(name));
  start(1);
  deliver(0, "go");
  cr_expect(is_in(0, "Walk"));
}

Test(about, unnamed_states_get_distinct_names) {
  throng_state first = STATE(NULL);
  throng_state second = STATE(NULL);
  chart = build();
  cr_expect_str_neq(throng_state_about(chart, first)->name,
                    throng_state_about(chart, second)->name);
}

Test(about, a_state_lists_the_events_that_it_defers) {
  throng_event order = EVENT("order"), attack = EVENT("order.attack"), move = EVENT("move");
  EVENT("move.fast");
  throng_state busy = STATE("Busy", .defer = "order 'move'"), idle = STATE("Idle");
  prepare(0);
  throng_ids deferred = throng_state_about(chart, busy)->deferred;
  cr_assert_eq(deferred.count, 3);
  cr_expect_arr_eq(deferred.items, ((throng_event[]){order, attack, move}), 3 * sizeof order);
  cr_expect_eq(throng_state_about(chart, idle)->deferred.count, 0);
}

Test(about, an_event_names_its_longest_prefix) {
  throng_event order = EVENT("order"), charge = EVENT("order.attack.charge");
  TRANSITION(STATE("A"), .event = "*");
  prepare(0);
  cr_expect_eq(throng_event_about(chart, charge)->prefix, order);
  cr_expect_eq(throng_event_about(chart, order)->prefix, 0);
}
