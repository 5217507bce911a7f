/* Deferred events wait in a ring of letters, oldest first. */
#include "step/queues.h"

static uint32_t *deferred_tail(const Stepper *s, uint32_t lane) {
  return (uint32_t *)s->stores[s->chart->deferred_store] + lane;
}

/* An event that is being tried again keeps its place. */
static throng_status keep(Stepper *s, uint32_t lane, const Letter *letter) {
  Mailroom *room = &s->block->letters;
  Retry *retry = &s->retries[lane];
  uint32_t *tail = deferred_tail(s, lane);
  throng_status status = check_queue(s, room, *tail);
  if (status) return status;
  uint32_t before = retry->has_one_open ? retry->last_kept : *tail,
           number = tg_insert_letter(s->roster->allocator, room, tail, before, letter);
  if (!number) return THRONG_NO_MEMORY;
  if (retry->has_one_open) retry->last_kept = number;
  return THRONG_OK;
}

static void defer(Stepper *s, uint32_t lane) {
  if (RARELY(s->followed_count)) tg_show_deferral(s, lane);
  LetterRoom room;
  room.letter = (Letter){.words = letter_words(s->plan), .event = lane_events(s)[lane]};
  WITH_PAYLOAD_SIZE(s->plan->payload_stride,
                    memcpy(room.bytes + offsetof(Letter, payload), lane_payload(s, lane), SIZE))
  throng_status status = keep(s, lane, &room.letter);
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
  touch(s, s->chart->deferred_store, list.count);
  for (uint32_t i = 0; i < list.count; i++) {
    uint32_t tail = *deferred_tail(s, lane_of(list.items[i]));
    if (tail) PREFETCH(&letter_at(&s->block->letters, tail)->next);
    s->retries[lane_of(list.items[i])] = (Retry){.is_trying = true};
    add_waiting(s, lane_of(list.items[i]));
  }
}

bool tg_open_deferred(Stepper *s, uint32_t lane, Item *item) {
  Mailroom *room = &s->block->letters;
  Retry *retry = &s->retries[lane];
  uint32_t *tail = deferred_tail(s, lane);
  if (!retry->is_trying || retry->last_kept == *tail) {
    *retry = (Retry){0};
    return false;
  }
  *item = make_current(s, lane, letter_at(room, next_letter(room, *tail, retry->last_kept)));
  cut_letter(room, tail, retry->last_kept);
  retry->has_one_open = true;
  return true;
}
