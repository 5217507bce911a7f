/* Deferred events wait in a ring of letters, with sequence numbers for deadlines. */
#include "step/effects.h"
#include "step/letters.h"

static uint32_t *deferred_tail(const Stepper *s, uint32_t lane) {
  return (uint32_t *)s->stores[s->chart->deferred_store] + lane;
}

/* An event that is being tried again keeps its place. */
static throng_time sequence_number(const Stepper *s, uint32_t lane) {
  uint32_t tail = *deferred_tail(s, lane);
  if (s->retries[lane].current) return s->retries[lane].current;
  throng_time after_last = tail ? letter_at(&s->block->letters, tail)->deadline + 1 : 1;
  return MAX(after_last, s->retries[lane].next);
}

static void defer(Stepper *s, uint32_t lane) {
  if (RARELY(s->followed_count)) tg_show_deferral(s, lane);
  LetterRoom room = {{.deadline = sequence_number(s, lane),
                      .event = lane_events(s)[lane],
                      .size = letter_size(s->plan)}};
  memcpy(room.bytes + offsetof(Letter, payload), lane_payload(s, lane), s->plan->payload_stride);
  throng_status status =
      tg_queue_letter(s, &s->block->letters, deferred_tail(s, lane), &room.letter);
  if (status) tg_doom(s, lane, status);
}

static bool defers(const Stepper *s, Item move) {
  return s->plan->moves[tag_of(move)].domain == DEFERRAL;
}

void tg_file_deferrals(Stepper *s) {
  uint8_t served = new_stamp(s);
  for (const Choice *choice = s->choices; choice < s->choices + s->choice_count; choice++)
    for (uint32_t i = 0; i < choice->moves.count; i++)
      if (!defers(s, choice->moves.items[i])) s->marks[lane_of(choice->moves.items[i])] = served;
  for (Choice *choice = s->choices; choice < s->choices + s->choice_count; choice++) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < choice->moves.count; i++) {
      Item move = choice->moves.items[kept] = choice->moves.items[i];
      kept += !defers(s, move);
      if (s->marks[lane_of(move)] != served) defer(s, lane_of(move));
      s->marks[lane_of(move)] = served;
    }
    choice->moves.count = kept;
  }
}

void tg_retry_deferred(Stepper *s, Items list) {
  for (uint32_t i = 0; i < list.count; i++) {
    s->retries[lane_of(list.items[i])] = (Retry){.next = 1};
    add_waiting(s, lane_of(list.items[i]));
  }
}

bool tg_open_deferred(Stepper *s, uint32_t lane, Item *item) {
  Mailroom *room = &s->block->letters;
  uint32_t *tail = deferred_tail(s, lane), before = *tail;
  Retry *retry = &s->retries[lane];
  if (!before || !retry->next || letter_at(room, before)->deadline < retry->next) {
    *retry = (Retry){0};

    return false;
  }
  while (first_letter(room, before)->deadline < retry->next) before = letter_at(room, before)->next;
  const Letter *letter = first_letter(room, before);
  *retry = (Retry){letter->deadline + 1, letter->deadline};
  *item = tg_make_current(s, lane, letter);
  tg_remove_letter(room, tail, before);
  return true;
}
