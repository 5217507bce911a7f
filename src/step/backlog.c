/* Bounds the memory of a block. It is judged between microsteps, where no instruction set has an
   order of its own. */
#include "step/effects.h"
#include "step/letters.h"

/* The load of each lane's records. */
typedef struct {
  size_t records_seen;
  uint32_t loads[];
} Shares;

static uint32_t fair_share(const Stepper *s) {
  return s->roster->limits.backlog / MAX(s->block->alive_count, 1);
}

static void stop_for(Stepper *s, uint32_t lane, const char *what) {
  if (has_bit(s->block->deaf, lane)) return;
  tg_stop(s, lane, "it and its neighbours have more than %u %s (backlog_limit)",
          s->roster->limits.backlog, what);
}

static uint32_t letters_in(const Stepper *s, uint32_t store, uint32_t lane) {
  return store ? ring_length(&s->block->letters, ((const uint32_t *)s->stores[store])[lane]) : 0;
}

static void limit_letters(Stepper *s) {
  uint32_t share = fair_share(s);
  for (uint32_t lane = 0; lane < s->block->used; lane++) {
    uint64_t load = (uint64_t)ring_length(&s->raised, s->raised_tails[lane]) +
                    letters_in(s, s->chart->sends_store, lane) +
                    letters_in(s, s->chart->deferred_store, lane);
    if (load > share) stop_for(s, lane, "delayed sends, deferred events and raised events");
  }
}

/* They are kept until the records are carried out, so that each record is counted once. */
static Shares *shares_of(Stepper *s) {
  Buffer *shares = &s->block->shares;
  size_t size = sizeof(Shares) + BLOCK_LANES * sizeof(uint32_t);
  if (shares->size) return (Shares *)shares->data;
  void *room = buffer_append(s->roster->allocator, shares, size);
  s->tally.starved |= !room;
  return room ? memset(room, 0, size) : NULL;
}

/* What is sent stays sent, so those with a small share go on, up to twice the limit in all. */
static void limit_records(Stepper *s) {
  Shares *shares = shares_of(s);
  uint32_t share = fair_share(s);
  while (shares && shares->records_seen < record_count(s->block)) {
    const Record *record = (const Record *)s->block->records.data + shares->records_seen++;
    uint32_t slot = agent_slot(record->output.agent), lane = slot % BLOCK_LANES;
    if (record->output.agent != agent_in(s->roster, slot)) continue;
    shares->loads[lane] += load_of(record);
    if (shares->loads[lane] > share) stop_for(s, lane, "messages and logs on their way out");
  }
}

void tg_limit_backlog(Stepper *s) {
  if (letter_load(s) > s->roster->limits.backlog) limit_letters(s);
  if (s->block->record_load > s->roster->limits.backlog) limit_records(s);
}
