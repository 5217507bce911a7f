/* A tie is a letter whose event is the state, and whose receiver is the tied agent or id. Its id is
   the state's place in document order, so the ties below a state have a range of ids. */
#include "step/queues.h"

bool tg_file_tie(const Roster *roster, uint32_t slot, throng_state state, Destination kind,
                 uint64_t tied) {
  LetterRoom room = {{.id = roster->chart->states[state].order,
                      .receiver = tied,
                      .destination = (uint8_t)kind,
                      .words = letter_words(roster->plan),
                      .event = (uint16_t)state}};
  return tg_file_letter(roster->allocator, &roster->blocks[slot / BLOCK_LANES].letters,
                        (uint32_t *)roster->stores[roster->plan->extra.ties] + slot, &room.letter);
}

typedef struct {
  Stepper *stepper;
  uint32_t lane;
} Owner;

static inline bool release(void *context, const Letter *tie) {
  const Owner *owner = context;
  Record record = {.output = {THRONG_OUTPUT_RELEASED, .source = tie->event, .other = tie->receiver},
                   .errand = tie->destination == TO_AGENT ? TO_DESPAWN : FOR_HOST};
  if (tg_record(owner->stepper, owner->lane, record)) return true;
  tg_doom(owner->stepper, owner->lane, THRONG_NO_MEMORY);
  return false;
}

/* A tie that memory is lacking for stays until its owner, which is stopped, is despawned. */
void tg_release_ties(Stepper *s, const State *domain, Items list) {
  Owner owner = {s};
  Sieve due = {domain ? domain->order + 1 : 0, domain ? domain->last : UINT64_MAX, release, &owner};
  for (uint32_t i = 0; i < list.count; i++) {
    owner.lane = lane_of(list.items[i]);
    uint32_t *tail = (uint32_t *)s->stores[s->plan->extra.ties] + owner.lane;
    if (*tail) remove_letters(s, tail, due);
    if (!domain) tg_remove_all_letters(&s->block->letters, tail);
  }
}
