/* Deep and wide charts are planned in other ways than small ones, and must behave just the same. So
   each random chart is played at several depths, and beside many unused states and events. */
#include "property/dice.h"
#undef COUNT_OF
#include "support/rig.h"

#include <stdio.h>

RIG_SUITE(plans);

enum { PARTS = 70, EVENT_COUNT = 12, AGENTS = 40, STEPS = 40, CHARTS = 24 };

typedef struct {
  char text[32];
} Text;

static Text text_of(const char *before, int number, const char *after) {
  Text result;
  (void)snprintf(result.text, sizeof result.text, "%s%d%s", before, number, after);
  return result;
}

static throng_state top; /* the parts follow it */
static uint64_t noted;   /* the sum of a hash of each transition and request */

static void add_transitions(Dice *dice, throng_state source) {
  for (int i = below(dice, 3); i > 0; i--) {
    Text event = text_of("e", below(dice, EVENT_COUNT), "");
    Text target = text_of("S", between(dice, 1, PARTS), "");
    Text delay = text_of("", between(dice, 1, 9), "0ms");
    int form = below(dice, 8);
    TRANSITION(source, .event = form ? event.text : NULL, .after = form ? NULL : delay.text,
               .target = form == 1 ? NULL : target.text, .cond = form == 2 ? "trail % 3" : NULL,
               .internal = form == 3, .reset = form == 4 ? THRONG_RESET_SOURCE : THRONG_RESET_NONE);
  }
}

static throng_state add_part(Dice *dice, int number, throng_state parent, throng_state_kind kind) {
  Text entry = text_of("trail * 31 + ", number, ""), exit = text_of("trail * 37 + ", number, "");
  throng_state id = STATE(text_of("S", number, "").text, .parent = parent, .kind = kind,
                          .on_entry = THRONG_ACTIONS(ASSIGN("trail", entry.text)),
                          .on_exit = THRONG_ACTIONS(ASSIGN("trail", exit.text)));
  add_transitions(dice, id);
  return id;
}

/* `reach` is how far back a part's parent may be: a short one makes a deep tree. */
static void describe_tree(Dice *dice, int reach) {
  throng_state holders[PARTS + 1] = {top};
  bool has_children[PARTS + 1] = {false};
  for (int number = 1, count = 1, regions = 0, at = 0; number <= PARTS; number++) {
    if (regions-- <= 0) at = count - 1 - below(dice, count < reach ? count : reach);
    if (at && has_children[at] && chance(dice, 25)) {
      STATE(text_of("S", number, "").text, .parent = holders[at],
            .kind = chance(dice, 50) ? THRONG_DEEP_HISTORY : THRONG_SHALLOW_HISTORY);
      continue;
    }
    bool parallel = chance(dice, 15);
    has_children[at] = true;
    holders[count++] =
        add_part(dice, number, holders[at], parallel ? THRONG_PARALLEL : THRONG_STATE);
    if (!parallel || regions > 0) continue;
    regions = chance(dice, 20) ? 20 : 3;
    at = count - 1;
  }
}

static void note(const throng_call *call) {
  uint64_t target = call->target ? call->target - top : 0;
  for (uint32_t i = 0; i < call->count; i++)
    noted += roll(&(Dice){(uint64_t)call->slots[i] << 32 | (call->state - top) << 16 | target});
}

static void steer(Dice *dice, uint32_t slot, bool has_features) {
  throng_state state = top + (throng_state)between(dice, 1, PARTS);
  if (has_features && chance(dice, 30)) EXPECT_OK(throng_request(only(slot), state));
  if (has_features && chance(dice, 3)) throng_disable(only(slot), state, true);
  post(slot, text_of("e", below(dice, EVENT_COUNT), "").text);
}

static uint64_t hash_of_agent(uint32_t slot) {
  uint64_t hash = (uint64_t)value(slot, "trail");
  for (throng_state state = top + 1; state <= top + PARTS; state++)
    hash = hash * 31 + throng_is_in(population, agent(slot), state) +
           (uint64_t)throng_time_in_state(population, agent(slot), state);
  return hash;
}

static uint64_t play(int seed, int depth, int padding) {
  Dice dice = {(uint64_t)seed};
  bool has_features = seed % 4 != 0;
  COLUMN("trail", .type = THRONG_U32);
  for (int i = 0; i < EVENT_COUNT; i++) EVENT(text_of("e", i, "").text);
  top = 0;
  noted = 0;
  for (int i = 0; i < depth; i++) top = STATE(NULL, .parent = top);
  describe_tree(&dice, seed % 3 ? 3 : 12);
  for (int i = 0; i < padding; i++) TRANSITION(STATE(NULL), .event = text_of("unused", i, "").text);
  population_desc.features = has_features ? THRONG_WITH_EVERYTHING : 0;
  if (seed % 4 == 1) HOOK(THRONG_ON_TRANSITION, .callback = note);
  start(AGENTS);
  uint64_t hash = 0;
  for (int step = 0; step < STEPS; step++) {
    for (uint32_t slot = 0; slot < AGENTS; slot++) steer(&dice, slot, has_features);
    run_for(16 * THRONG_MILLISECOND);
    for (uint32_t slot = 0; slot < AGENTS; slot++) hash = hash * 31 + hash_of_agent(slot);
  }
  rig_reset();
  return hash + noted;
}

Test(plans, a_chart_behaves_the_same_at_any_depth_and_among_thousands_of_states_and_events) {
  for (int seed = 0; seed < CHARTS; seed++) {
    uint64_t usual = play(seed, 1, 0);
    cr_expect_eq(play(seed, 2 + seed % 7, 0), usual, "chart %d", seed);
    cr_expect_eq(play(seed, 1 + seed % 8, 2100), usual, "chart %d", seed);
  }
}
