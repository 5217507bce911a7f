/* An agent's delayed sends, as they grow long and short again, beside a sorted array. */
#include <stdio.h>

#include "snapshot/copies.h"
#include "support/ledger.h"

RIG_SUITE(queue_order);

/* Sends of kind 0 have no id. */
enum { KINDS = 30, TURNS = 20000, SEASON = 1000 };

typedef struct {
  uint32_t number, seconds, kind;
} Pending;

static Pending pending[SEASON * 2];
static uint32_t pending_count, sent, longest;
static throng_event send_events[KINDS], cancel_events[KINDS];

static uint32_t below(uint32_t bound) {
  static uint64_t state;
  state = state * UINT64_C(6364136223846793005) + 1;
  return (uint32_t)(state >> 33) % bound;
}

static void start_sender(void) {
  throng_state state = STATE("S");
  EVENT("due", .fields = THRONG_FIELDS(FIELD("number", THRONG_U32)));
  for (int kind = 0; kind < KINDS; kind++) {
    char send[20], cancel[20];
    (void)snprintf(send, sizeof send, "send%d", kind);
    (void)snprintf(cancel, sizeof cancel, "cancel%d", kind);
    EVENT(send, .fields = THRONG_FIELDS(FIELD("number", THRONG_U32), FIELD("seconds", THRONG_U32)));
    TRANSITION(state, .event = send,
               .actions = THRONG_ACTIONS(
                   TELL("due", .delay_expr = "_event.data.seconds", .id = kind ? send : NULL,
                        .params = THRONG_PARAMS(PARAM("number", "_event.data.number")))));
    TRANSITION(state, .event = cancel, .actions = THRONG_ACTIONS({THRONG_CANCEL, .id = send}));
  }
  population_desc.features = THRONG_WITH_TIMER_CONTROL | THRONG_WITH_PAUSE;
  start(1);
  for (int kind = 0; kind < KINDS; kind++) {
    char name[20];
    (void)snprintf(name, sizeof name, "send%d", kind);
    send_events[kind] = event_id(name);
    (void)snprintf(name, sizeof name, "cancel%d", kind);
    cancel_events[kind] = event_id(name);
  }
}

static void dispatch(const throng_message *message) {
  if (throng_dispatch(population, agent(0), message) != 1) cr_assert_fail("it was not taken");
}

static void send_one(void) {
  Pending letter = {++sent, 1 + below(60)};
  letter.kind = below(KINDS);
  dispatch(&(throng_message){send_events[letter.kind], &letter, offsetof(Pending, kind)});
  uint32_t at = pending_count++;
  for (; at && pending[at - 1].seconds > letter.seconds; at--) pending[at] = pending[at - 1];
  pending[at] = letter;
  if (pending_count > longest) longest = pending_count;
}

static void cancel(uint32_t kind) {
  dispatch(&(throng_message){cancel_events[kind]});
  uint32_t kept = 0;
  for (uint32_t i = 0; i < pending_count; i++)
    if (!kind || pending[i].kind != kind) pending[kept++] = pending[i];
  pending_count = kept;
}

static void pass(uint32_t seconds) {
  run_for(seconds * THRONG_SECOND);
  uint32_t due = 0;
  while (due < pending_count && pending[due].seconds <= seconds) due++;
  const throng_output *outputs = expect_outputs(due);
  for (uint32_t i = 0; i < due; i++)
    if (*(const uint32_t *)outputs[i].payload != pending[i].number) cr_assert_fail("out of order");
  pending_count -= due;
  memmove(pending, pending + due, pending_count * sizeof *pending);
  for (uint32_t i = 0; i < pending_count; i++) pending[i].seconds -= seconds;
  cr_assert_eq(throng_letters(population, agent(0), NULL, 0), pending_count);
}

static void scale(uint32_t factor) {
  EXPECT_OK(throng_scale_time_left(everyone(), 0, factor));
  for (uint32_t i = 0; i < pending_count; i++) pending[i].seconds *= factor;
}

static void pause_a_while(void) {
  EXPECT_OK(throng_pause(everyone(), true));
  run_for(7 * THRONG_SECOND);
  EXPECT_OK(throng_pause(everyone(), false));
}

static void roll_back(void) {
  throng_checkpoint *checkpoint = NULL;
  EXPECT_OK(throng_capture(world, &checkpoint));
  run_for(30 * THRONG_SECOND);
  EXPECT_OK(throng_rollback(world, checkpoint));
  throng_checkpoint_destroy(checkpoint);
}

static void disturb(void) {
  switch (below(4)) {
  case 0: scale(2 * below(2)); break;
  case 1: pause_a_while(); break;
  case 2: roll_back(); break;
  default: restore(world, save(world));
  }
}

Test(queue_order, is_by_due_time_and_then_as_sent) {
  start_sender();
  for (uint32_t turn = 0; turn < TURNS; turn++) {
    bool grows = turn / SEASON % 2;
    if (!below(200))
      disturb();
    else if (below(100) < (grows ? 95 : 40))
      send_one();
    else if (below(4))
      cancel(below(KINDS));
    else
      pass(1);
  }
  cr_expect_gt(longest, 200);
  pass(1000000);
}

static void fill_and_empty(uint32_t round) {
  for (int i = 0; i < 200; i++) send_one();
  if (round % 2) pass(60);
  for (uint32_t kind = 1; kind < KINDS; kind++) cancel(kind);
  pass(60);
}

Test(queue_order, takes_no_more_memory_when_it_is_filled_again) {
  use_ledger();
  start_sender();
  for (uint32_t round = 0; round < 10; round++) fill_and_empty(round);
  size_t bytes = books.live_bytes;
  for (uint32_t round = 0; round < 200; round++) fill_and_empty(round);
  cr_expect_eq(books.live_bytes, bytes);
}

Test(queue_order, needs_no_memory_to_cancel) {
  use_ledger();
  start_sender();
  for (uint32_t i = 0; i < 1000; i++) {
    Pending *letter = &pending[pending_count++];
    *letter = (Pending){i, 1, i % KINDS};
    dispatch(&(throng_message){send_events[letter->kind], letter, offsetof(Pending, kind)});
  }
  books.ration = books.allocations;
  cancel(1);
  cr_expect_gt(books.refusals, 0);
  books.ration = SIZE_MAX;
  pass(1);
}
