/* Worlds and populations. */
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "base/bits.h"
#include "base/floats.h"
#include "base/threads.h"
#include "step/deadlines.h"
#include "step/engine.h"
#include "step/envelopes.h"
#include "step/records.h"
#include "world/commands.h"

#include <throng/throng.h>

/* The jobs that are left of one thread's share. */
typedef struct {
  _Alignas(CACHE_LINE) atomic_uint next;
  uint32_t end;
} Share;

/* The step at hand. Each block is a job, and they are numbered through the populations in order. */
typedef struct {
  bool open;
  uint64_t number;
  throng_time end;
  uint32_t jobs;
  atomic_uint jobs_run;
} Step;

struct throng_world {
  throng_allocator allocator;
  const Engine *engine;
  throng_isa isa;
  Limits limits;
  uint64_t seed;
  throng_time now;
  bool busy; /* agents are running, so the host's code must not change the world */
  /* Pointers by number, from 1. A number is not used again, so old handles stay dead. */
  Buffer populations;
  Arena symbol_arena;
  Map symbols;
  LIST(const char *) symbol_texts; /* in the order that they came */
  Buffer outputs, output_data, sorting;
  throng_logger logger;
  throng_profiler profiler;
  throng_scheduler scheduler;
  uint32_t threads;
  ThreadPool *pool;

  Step step;
  uint64_t shape; /* it changes when populations come, go or change their chart */
  Buffer routing; /* for the tasks that route one batch */
  Journal journal;
  Buffer births; /* the records that ask for a spawn, each with the index of its output in `data` */
  Share shares[]; /* by thread */
};

/* A stepper, for one thread at a time. The first always exists. */
typedef struct {
  Stepper *stepper;
  atomic_bool taken;
} Bench;

struct throng_sender {
  _Alignas(CACHE_LINE) throng_population *population;
  Buffer inboxes; /* a Buffer for each block that it has reached */
  uint64_t undeliverable;
  bool destroyed;
};

struct throng_population {
  Roster roster;
  throng_world *world;
  Arena arena;      /* holds the hooks, and the description of the host's arrays */
  Arena plan_arena; /* holds the plan, if it is not the chart's */
  uint8_t *slab;    /* holds every store, the blocks and their inboxes */
  size_t slab_size;
  uint32_t capacity;
  uint32_t slot_limit; /* the length of the host's arrays, if it gave any */
  throng_time now;
  uint32_t period, steps_missed;
  uint32_t first_leaving, end_leaving; /* the blocks with agents to despawn lie between these */
  uint32_t vacancies;                  /* below slot_count */
  uint32_t first_vacancy;              /* none lies before this slot */
  throng_stats stats;
  uint32_t first_job, job_count;
  Buffer senders;          /* pointers, oldest first */
  atomic_uint bench_count; /* none beyond these was ever taken */
  Bench benches[THRONG_MAX_THREADS];
};

static inline uint32_t population_count(const throng_world *world) {
  return (uint32_t)(world->populations.size / sizeof(throng_population *));
}

static inline throng_population **population_at(const throng_world *world, uint32_t number) {
  return (throng_population **)world->populations.data + (number - 1);
}

/* The first one that exists with a number above `after`, or null. */
static inline throng_population *next_population(const throng_world *world, uint32_t after) {
  while (after < population_count(world))
    if (*population_at(world, ++after)) return *population_at(world, after);
  return NULL;
}

#define FOR_EACH_POPULATION(population, world) \
  for (throng_population * (population) = next_population(world, 0); (population); \
       (population) = next_population(world, (population)->roster.number))

static inline uint32_t blocks_for(uint32_t slots) {
  return (slots + BLOCK_LANES - 1) / BLOCK_LANES;
}

static inline Block *block_of(const throng_population *population, uint32_t slot) {
  return &population->roster.blocks[slot / BLOCK_LANES];
}

/* A slot whose generations have run out stays empty, so no handle is ever given twice. */
static inline bool is_worn_out(const throng_population *population, uint32_t slot) {
  return (population->roster.generations[slot] & MAX_GENERATION) == MAX_GENERATION;
}

/* For calls that read, and for those that change a population. */
static inline throng_status check_features(const throng_population *population, uint32_t features) {
  if (!population) return THRONG_BAD_ARGUMENT;
  return features & ~population->roster.plan->features.flags ? THRONG_NOT_ENABLED : THRONG_OK;
}

static inline throng_status check_writable(const throng_population *population, uint32_t features) {
  return population && population->world->busy ? THRONG_BUSY : check_features(population, features);
}

/* Around a call that runs agents on the caller's thread. */
static inline FloatMode enter(throng_world *world) {
  world->busy = true;
  return tg_default_float_mode();
}

static inline void leave(throng_world *world, FloatMode mode) {
  tg_restore_float_mode(mode);
  world->busy = false;
}

static inline void journal(const throng_world *world, const Command *command) {
  if (RARELY(world->journal.note)) world->journal.note(world->journal.context, command);
}

static inline bool has_state(const throng_population *population, throng_state state) {
  return state && state <= population->roster.chart->about.states;
}

/* The id in a region's store. */
static inline uint32_t id_at(const Roster *roster, uint32_t region, uint32_t slot) {
  const RegionPlan *plan = &roster->plan->regions[region];
  return read_id(roster->stores[plan->store], plan->wide_ids, slot);
}

/* The innermost active state of a region, or ROOT if it has none. */
static inline throng_state leaf_at(const Roster *roster, uint32_t region, uint32_t slot) {
  return roster->chart->regions.items[region].states.items[id_at(roster, region, slot)];
}

/* The value of one slot in a store. */
static inline uint8_t *value_at(const Roster *roster, uint32_t store, uint32_t slot) {
  return roster->stores[store] + (size_t)slot * roster->plan->stores.items[store].stride;
}

static inline bool is_active(const Roster *roster, throng_state id, uint32_t slot) {
  const State *state = &roster->chart->states[id];
  return covers_id(state, id_at(roster, state->region, slot));
}

#define FOR_EACH_WORD(w, lanes) for (size_t(w) = (lanes)->first; (w) < (lanes)->end; (w)++)

/* A `break` would only leave the word at hand. */
#define FOR_EACH_SLOT(slot, lanes) \
  FOR_EACH_WORD (word_, lanes) \
    for (uint64_t rest_ = (lanes)->words[word_], once_ = 0; (once_ = rest_) != 0; \
         rest_ &= rest_ - 1) \
      for (uint32_t(slot) = \
               (lanes)->block * BLOCK_LANES + 64 * (uint32_t)word_ + lowest_bit(rest_); \
           once_; once_ = 0)

/* storage.c */
throng_status tg_reserve(throng_population *population, uint32_t capacity);
bool tg_grow_storage(throng_population *population, uint32_t capacity); /* but not its steppers */
enum { BUFFERS_OF_A_BLOCK = 6 };
void tg_list_buffers(const Roster *roster, uint32_t index, Buffer *buffers[BUFFERS_OF_A_BLOCK]);
void tg_release_storage(throng_population *population);
void tg_point_at_arrays(throng_population *population, const throng_array *arrays);
void tg_reset_slots(throng_population *population, uint32_t first, uint32_t count);

/* population.c */
throng_status tg_use_features(throng_population *population, Features features);
throng_status tg_init_population(throng_population *population, throng_world *world,
                                 uint32_t number, const throng_population_desc *desc);
void tg_release_population(
    throng_population *population); /* all that it holds, even after a failed init */

/* benches.c. A claim is null if memory ran out, or if every bench is taken. */
Bench *tg_claim_bench(throng_population *population, uint32_t preferred);
static inline void release_bench(Bench *bench) {
  atomic_store_explicit(&bench->taken, false, memory_order_release);
}
bool tg_prepare_benches(throng_population *population); /* one for each of the world's threads */
void tg_replace_steppers(throng_population *population, Stepper *first);
void tg_collect_traffic(throng_population *population);
bool tg_collect_tally(throng_population *population); /* false if memory ran out */

/* probe.c */
void tg_release_probe(const throng_population *population, Probe *probe);

/* world.c: runs a task once for each of the world's threads. */
void tg_on_all_threads(throng_world *world, throng_task task, void *argument);
bool tg_prepare_pool(
    throng_world *world); /* its memory, if the world needs one; no thread starts */

/* senders.c */
static inline size_t sender_count(const throng_population *population) {
  return population->senders.size / sizeof(throng_sender *);
}

static inline throng_sender *sender_at(const throng_population *population, size_t index) {
  return ((throng_sender **)population->senders.data)[index];
}

/* Null if the sender has never reached that block. */
static inline Buffer *inbox_of(const throng_sender *sender, uint32_t block) {
  return block < sender->inboxes.size / sizeof(Buffer) ? (Buffer *)sender->inboxes.data + block
                                                       : NULL;
}

bool tg_collect_mail(throng_population *population, uint32_t block); /* false if memory ran out */
void tg_tidy_senders(throng_population *population);
void tg_release_senders(throng_population *population);

/* batch.c: into these inboxes, or on an error not at all. */
throng_status tg_send_batch(const throng_population *population, Buffer *inboxes,
                            const throng_batch *batch, uint64_t *undeliverable);
bool tg_reserve_routing(throng_world *world, uint32_t blocks);

/* selection.c: calls `visit` for each block that has selected agents, in order, with their lanes.
   A visitor may change that block. Returns how many were selected, or a status. */
typedef void (*Visitor)(throng_population *population, const Lanes *lanes, void *context);
int64_t tg_visit(const throng_selection *selection, Visitor visit, void *context);

/* The same, for a call that changes agents and needs these features. The context is the command. */
throng_status tg_change(const throng_selection *selection, uint32_t features, Visitor visit,
                        Command command);

/* setup.c: checks and copies the hooks and arrays. */
throng_status tg_set_up(throng_population *population, const throng_population_desc *desc,
                        Features *features);
PRINTF_LIKE(3, 4)
void tg_explain(throng_error *error, throng_problem problem, const char *format, ...);
void tg_explain_status(throng_error *error, throng_status status);

/* spawn.c: throng_spawn, also during a step. */
throng_status tg_spawn(throng_population *population, size_t count, throng_agent *agents);
void tg_append_agents(throng_population *population, uint32_t end,
                      throng_agent *agents); /* within its capacity */

/* despawn.c. Agents are marked, then all run their exit actions, and only then are any removed, so
   that alive() does not depend on order. Removing is false if memory ran out. */
void tg_mark_leaving(throng_population *population, uint32_t slot);
void tg_retire_leaving(throng_population *population);
bool tg_remove_leaving(throng_population *population);
void tg_vacate_leaving(throng_population *population, uint32_t index); /* with no exit actions */

/* messages.c. tg_open_envelope gives a slot's next one, with its fields zeroed, or null. */
throng_status tg_check_message(const throng_population *population, const throng_message *message);
throng_status tg_post(const throng_population *population, Buffer *inboxes, throng_agent agent,
                      const throng_message *message);
/* From one agent to another, in terms of the sender's chart unless it is translated already.
   THRONG_LIMIT if `most` messages wait there. */
#define ANY_NUMBER (UINT64_C(1) << 48)
throng_status tg_forward(throng_population *sender, throng_agent receiver,
                         const throng_message *message, bool is_translated, uint64_t most);
uint8_t *tg_open_envelope(throng_population *population, uint32_t slot, throng_event event,
                          Trailer trailer);

/* clocks.c: an agent's own time, which stands still while it is paused. */
throng_time tg_time_of(const Roster *roster, uint32_t slot);
throng_time tg_deadline_of(const Roster *roster, uint32_t timer_slot, uint32_t slot);
void tg_put_deadline(const Roster *roster, uint32_t timer_slot, uint32_t slot,
                     throng_time deadline);
void tg_pause(const Roster *roster, uint32_t slot);
void tg_resume(const Roster *roster, uint32_t slot);

/* finish.c: carries out the blocks' records. False if memory ran out. */
bool tg_finish_step(throng_world *world);
bool tg_has_unsent_records(const throng_population *population); /* for other agents */

/* outputs.c. Publishing needs room that is reserved. */
throng_output *tg_publish(throng_world *world, const Record *record, const void *data);
bool tg_reserve_outputs(throng_world *world, size_t count, size_t data_size);

#endif
