/* Where a letter goes once it is written: filing, cancelling, and opening it when its turn comes.
 */
#include "step/queues.h"

static uint32_t *delayed_tail(const Stepper *s, uint32_t lane) {
  return (uint32_t *)s->stores[s->chart->sends_store] + lane;
}

/* The last slot follows the lane's earliest letter. */
ALWAYS_INLINE void update_deadline(Stepper *s, uint32_t lane) {
  uint32_t slot = s->chart->slots.count - 1, tail = *delayed_tail(s, lane);
  if (tail)
    set_deadline(s, slot, lane, first_letter(&s->block->letters, tail)->deadline);
  else
    s->deadlines[slot][lane] = DEADLINE_NONE;
}

static throng_status send_away(Stepper *s, uint32_t lane, const Letter *letter) {
  Record record = {.output = {THRONG_OUTPUT_MESSAGE, letter->event, .name = letter->name,
                              .other = letter->receiver},
                   .data_size = s->chart->events[letter->event].payload_size,
                   .errand = letter->destination == TO_AGENT ? FOR_AGENT : FOR_HOST};
  uint8_t *data = tg_record(s, lane, record);
  if (data) memcpy(data, letter->payload, record.data_size);
  return data ? THRONG_OK : THRONG_NO_MEMORY;
}

ALWAYS_INLINE throng_status queue(Stepper *s, Mailroom *room, uint32_t *tail,
                                  const Letter *letter) {
  throng_status status = check_queue(s, room, *tail);
  if (status) return status;
  return tg_file_letter(s->roster->allocator, room, tail, letter) ? THRONG_OK : THRONG_NO_MEMORY;
}

throng_status tg_post_letter(Stepper *s, uint32_t lane, Letter *letter) {
  if (letter->destination == TO_INTERNAL) {
    throng_status status = queue(s, &s->raised, &s->raised_tails[lane], letter);
    if (!status) add_waiting(s, lane);
    return status;
  }
  if (letter->destination != TO_SELF && !letter->deadline) return send_away(s, lane, letter);
  letter->deadline = time_after(lane_time(s, lane), letter->deadline);
  throng_status status = queue(s, &s->block->letters, delayed_tail(s, lane), letter);
  if (!status) update_deadline(s, lane);
  return status;
}

throng_status tg_raise(Stepper *s, uint32_t lane, const throng_message *message) {
  LetterRoom room = {.bytes = {0}};
  room.letter = (Letter){.destination = TO_INTERNAL,
                         .event = (uint16_t)message->event,
                         .words = letter_words(s->plan)};
  uint8_t *payload = room.bytes + offsetof(Letter, payload);
  if (message->payload) memcpy(payload, message->payload, message->size);
  write_trailer(s->roster, payload, message->event,
                (Trailer){message->name, message->origin, message->scope});
  return tg_post_letter(s, lane, &room.letter);
}

void tg_cancel_sends(Stepper *s, Items tile, const throng_symbol *ids, uint64_t salt) {
  Mailroom *room = &s->block->letters;
  for (uint32_t i = 0; i < tile.count; i++) {
    uint32_t lane = lane_of(tile.items[i]), *tail = delayed_tail(s, lane);
    if (!*tail || (ids && !ids[i])) continue;
    if (ids)
      remove_letters(s, tail, (Sieve){ids[i] ^ salt, ids[i] ^ salt});
    else
      tg_remove_all_letters(room, tail);
    update_deadline(s, lane);
  }
}

Items tg_open_due_sends(Stepper *s, Items round) {
  Mailroom *room = &s->block->letters;
  uint32_t kept = 0, trigger = timer_trigger(s->chart, s->chart->slots.count - 1);
  for (uint32_t i = 0; i < round.count; i++) {
    uint32_t tail = *delayed_tail(s, lane_of(round.items[i]));
    if (tail) PREFETCH(&letter_at(room, tail)->next);
  }
  for (uint32_t i = 0; i < round.count; i++) {
    if (tag_of(round.items[i]) != trigger) {
      round.items[kept++] = round.items[i];
      continue;
    }
    uint32_t lane = lane_of(round.items[i]), *tail = delayed_tail(s, lane);
    const Letter *letter = first_letter(room, *tail);
    if (letter->destination == TO_SELF)
      round.items[kept++] = make_current(s, lane, letter);
    else if (send_away(s, lane, letter))
      tg_doom(s, lane, THRONG_NO_MEMORY);
    tg_remove_first_letter(room, tail);
    update_deadline(s, lane);
  }
  return (Items){round.items, kept};
}

Item tg_open_raised(Stepper *s, uint32_t lane) {
  uint32_t *tail = &s->raised_tails[lane];
  Item item = make_current(s, lane, first_letter(&s->raised, *tail));
  tg_remove_first_letter(&s->raised, tail);
  if (s->chart->deferred_store) s->retries[lane].has_one_open = false;
  return item;
}

void tg_drop_letters(Stepper *s, uint32_t lane) {
  const throng_chart *chart = s->chart;
  tg_remove_all_letters(&s->raised, &s->raised_tails[lane]);
  if (chart->sends_store) tg_cancel_sends(s, (Items){&lane, 1}, NULL, 0);
  if (chart->deferred_store)
    tg_remove_all_letters(&s->block->letters, (uint32_t *)s->stores[chart->deferred_store] + lane);
  if (chart->deferred_store) s->retries[lane] = (Retry){0};
}
