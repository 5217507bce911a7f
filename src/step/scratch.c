/* Lays out a stepper's working memory in one allocation. */
#include "step/letters.h"
#include "step/stepper.h"

#include <string.h>

typedef struct {
  uint8_t *memory; /* null while only measuring */
  size_t size;
} Carver;

static void *carve(Carver *carver, size_t count, size_t size) {
  size_t start = carver->size;
  carver->size += round_up(count * size, CACHE_LINE) + CACHE_LINE; /* staggered across cache sets */
  return carver->memory ? carver->memory + start : NULL;
}

#define CARVE(member, count) (s->member = carve(carver, count, sizeof *s->member))

/* Lanes are grouped by routine, guard or requested state. */
static size_t key_count(const Stepper *s) {
  size_t states = s->plan->requests ? s->chart->about.states + 1 : 0;
  return MAX(MAX(s->plan->routine_count, s->plan->guard_count), states);
}

/* A microstep holds six lists for each region that a lane's trigger concerns, and each nested op
   four more and their groups. */
static size_t stack_size(const Stepper *s) {
  size_t list = (s->lanes + LIST_SLACK) * sizeof(Item) + CACHE_LINE;
  size_t groups = key_count(s) * sizeof(Group) + list;
  size_t padding = 2 * (size_t)s->chart->regions.count * CACHE_LINE; /* of the choices */
  size_t letters = MIN(s->lanes, TILE) * (sizeof(LetterRoom));
  return (7 * (size_t)s->plan->busiest + 37) * list + padding + 2 * groups + letters +
         (s->plan->depth + 2) * (5 * list + MIN(groups, list * (1 + sizeof(Group))));
}

static void carve_stores(Stepper *s, Carver *carver) {
  const throng_chart *chart = s->chart;
  CARVE(stores, s->plan->stores.count);
  CARVE(deadlines, chart->slots.count);
  for (uint32_t i = 0; i < s->plan->stores.count; i++) {
    /* Store 0 is the dummy that moves with no timer write to.  */
    if (i && s->plan->stores.items[i].kind != STORE_SCRATCH) continue;
    size_t planes = i == chart->payload_store ? EARLY_ROUNDS : 1;
    uint8_t *store = carve(carver, i ? s->lanes * planes : 1,
                           i ? s->plan->stores.items[i].size : sizeof(uint32_t));
    if (s->stores) s->stores[i] = store;
  }
}

/* Returns the size of the part that must start as zeros. */
static size_t lay_out(Stepper *s, Carver *carver) {
  size_t lanes = s->lanes, regions = s->chart->regions.count;
  carve(carver, 1, sizeof *s);
  carve_stores(s, carver);
  CARVE(choices, 2 * regions);
  CARVE(key_counts, key_count(s));
  CARVE(touches, s->plan->stores.count);
  CARVE(registers, (s->plan->registers + 1) * (size_t)REGISTER_SIZE);
  CARVE(now, lanes);
  CARVE(first_message, lanes);
  CARVE(position, lanes);
  CARVE(marks, lanes);
  CARVE(dealt, lanes);
  CARVE(is_waiting, lanes);
  CARVE(raised_tails, lanes);
  CARVE(spent, lanes);
  CARVE(retries, s->chart->deferred_store ? lanes : 0);
  if (s->plan->move_origins) CARVE(traffic, s->plan->move_count);
  size_t zeroed = carver->size;
  CARVE(next_message, MESSAGES_PER_LANE * lanes + 1);
  CARVE(tasks, PHASES * (size_t)s->plan->routine_count);
  CARVE(call_slots, lanes);
  CARVE(firings, lanes);
  CARVE(waiting.items, lanes + LIST_SLACK);
  CARVE(woken.items, (s->plan->busiest + 3) * lanes + LIST_SLACK);
  CARVE(contests, lanes);
  CARVE(trail, lanes);
  CARVE(stack, stack_size(s)); /* last, where a sanitizer sees an overrun */
  return zeroed;
}

Stepper *tg_stepper_create(const Roster *roster, uint32_t lanes) {
  Stepper s = {.roster = roster, .chart = roster->chart, .plan = roster->plan, .lanes = lanes};
  Carver carver = {0};
  size_t zeroed = lay_out(&s, &carver);
  s.size = carver.size;
  carver = (Carver){roster->allocator->allocate(roster->allocator->context, s.size, CACHE_LINE), 0};
  if (!carver.memory) return NULL;
  memset(carver.memory, 0, zeroed);
  lay_out(&s, &carver);
  return memcpy(carver.memory, &s, sizeof s);
}

void tg_stepper_destroy(Stepper *stepper) {
  if (!stepper) return;
  tg_buffer_release(stepper->roster->allocator, &stepper->raised.letters);
  tg_release(stepper->roster->allocator, stepper, stepper->size);
}

Tally *tg_stepper_tally(Stepper *stepper) { return &stepper->tally; }

throng_time tg_stepper_time(const Stepper *stepper, uint32_t lane) {
  return lane_time(stepper, lane);
}

bool tg_stepper_may_act(const Stepper *stepper) { return stepper->may_act; }

Buffer *tg_stepper_letters(Stepper *stepper) { return &stepper->raised.letters; }
