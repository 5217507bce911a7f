/* A tie is a letter whose event is the state, and whose receiver is the tied agent or id. */
#include "step/effects.h"
#include "step/letters.h"

static bool release(Stepper *s, uint32_t lane, const Letter *tie) {
  Record record = {.output = {THRONG_OUTPUT_RELEASED, .source = tie->event, .other = tie->receiver},
                   .errand = tie->destination == TO_AGENT ? TO_DESPAWN : FOR_HOST};
  if (tg_record(s, lane, record)) return true;
  tg_doom(s, lane, THRONG_NO_MEMORY);
  return false;
}

/* A tie that memory is lacking for stays until its owner, which is stopped, is despawned. */
void tg_release_ties(Stepper *s, const State *domain, Items list) {
  Mailroom *room = &s->block->letters;
  for (uint32_t i = 0; i < list.count; i++) {
    uint32_t lane = lane_of(list.items[i]),
             *tail = (uint32_t *)s->stores[s->plan->extra.ties] + lane;
    for (uint32_t before = *tail, last = *tail, at = 0; at != last;) {
      const Letter *tie = letter_at(room, at = letter_at(room, before)->next);
      bool is_due = !domain || is_below(&s->chart->states[tie->event], domain);
      if (is_due && (release(s, lane, tie) || !domain))
        tg_remove_letter(room, tail, before);
      else
        before = at;
    }
  }
}
