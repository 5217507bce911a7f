/* Snapshots, exports and hashes. All name what they hold, and none depends on how it lies in
 * memory. */
#include "snapshot/checksum.h"
#include "snapshot/writer.h"

#include <stdlib.h>

static uint32_t stamp_number(const Plan *plan, throng_state id) {
  return plan->extra.stamp_of && plan->extra.stamp_of[id]
             ? plan->extra.stamp_of[id] - plan->extra.stamps + 1
             : 0;
}

static void save_states(Writer *w, const Roster *roster) {
  put_u32(w, roster->chart->about.states);
  for (throng_state id = 1; id <= roster->chart->about.states; id++) {
    const throng_state_info *state = &roster->chart->states[id].about;
    tg_put_text(w, state->name);
    put_u32(w, state->parent);
    put_u8(w, (uint8_t)state->kind);
    put_u32(w, stamp_number(roster->plan, id));
  }
}

static void save_events(Writer *w, const throng_chart *chart) {
  put_u32(w, chart->about.events);
  for (const throng_event_info *event = chart->events + 1;
       event <= chart->events + chart->about.events; event++) {
    tg_put_text(w, event->name);
    put_u32(w, event->field_count);
    for (uint32_t i = 0; i < event->field_count; i++) {
      tg_put_text(w, event->fields[i].name);
      put_u8(w, (uint8_t)event->fields[i].type);
    }
  }
}

static void save_delays(Writer *w, const throng_chart *chart) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < chart->transitions.count; i++)
    count += chart->transitions.items[i].cause == ON_TIMER;
  put_u32(w, count);
  for (uint32_t i = 0; i < chart->transitions.count; i++) {
    const Transition *transition = &chart->transitions.items[i];
    if (transition->cause != ON_TIMER) continue;
    put_u32(w, transition->source);
    tg_put_text(w, transition->event_text);
    put_u32(w, transition->timer);
    put_u32(w, chart->states[transition->source].timers.items[transition->timer].slot + 1);
  }
}

static void save_vacancies(Writer *w, const Roster *roster, uint32_t count) {
  put_u32(w, count);
  for (uint32_t slot = 0; count && slot < roster->slot_count; slot++)
    if (roster->generations[slot] & VACANT) put_u64(w, agent_in(roster, slot));
}

static Saving begin_saving(Writer *w, throng_selection agents, bool whole) {
  int64_t count = throng_count(agents);
  need_ok(&w->attempt, (throng_status)MIN(count, 0));
  uint32_t *slots = NEW(&w->attempt.arena, uint32_t, (size_t)count);
  throng_list(agents, slots, (size_t)count);
  return (Saving){w, agents.population, &agents.population->roster, slots, (uint32_t)count, whole};
}

static void save_population(Writer *w, throng_selection agents, bool whole) {
  const throng_population *population = agents.population;
  Saving saving = begin_saving(w, agents, whole);
  put_u32(w, population->roster.number);
  put_u64(w, (uint64_t)population->now);
  put_u32(w, population->period);
  put_u32(w, population->steps_missed);
  put_u32(w, saving.count);
  save_vacancies(w, saving.roster, whole ? saving.roster->slot_count - saving.count : 0);
  save_states(w, saving.roster);
  save_events(w, saving.roster->chart);
  save_delays(w, saving.roster->chart);
  tg_save_tracks(&saving);
  tg_save_entries(&saving);
}

static void save_clock(Writer *w, const throng_world *world, uint32_t populations) {
  put_u64(w, (uint64_t)world->now);
  put_u64(w, world->seed);
  put_u32(w, population_count(world));
  put_u32(w, populations);
}

static void save_body(Writer *w, const throng_world *world, bool with_agents) {
  uint32_t populations = 0;
  FOR_EACH_POPULATION (population, world) populations++;
  save_clock(w, world, populations);
  FOR_EACH_POPULATION (population, world)
    save_population(w, with_agents ? throng_all(population) : throng_range(population, 0, 0),
                    with_agents);
}

static int by_text(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void save_symbols(Writer *w, const Map *symbols) {
  const char **texts = NEW(&w->attempt.arena, const char *, symbols->count);
  uint32_t count = 0;
  for (size_t i = 0; i < symbols->capacity; i++)
    if (symbols->entries[i].pointer) texts[count++] = symbols->entries[i].pointer;
  qsort(texts, count, sizeof *texts, by_text);
  put_u32(w, count);
  for (uint32_t i = 0; i < count; i++) tg_put_text(w, texts[i]);
}

static uint64_t count_dead_mail(const Roster *roster, uint32_t block, const Buffer *mail) {
  uint64_t count = 0;
  for (size_t at = 0; mail && at < mail->size; at += envelope_size(roster->plan))
    count += !has_bit(roster->blocks[block].alive, lane_of(header_at(mail->data + at)));
  return count;
}

/* Messages to empty slots are not saved, so they count as dropped already. */
static void save_stats(Writer *w, const throng_population *population) {
  const Roster *roster = &population->roster;
  uint64_t undeliverable = population->stats.undeliverable;
  for (size_t i = 0; i < sender_count(population); i++)
    undeliverable += sender_at(population, i)->undeliverable;
  for (uint32_t block = 0; population->vacancies && block < blocks_for(roster->slot_count);
       block++) {
    undeliverable += count_dead_mail(roster, block, &roster->inboxes[block]);
    for (size_t i = 0; i < sender_count(population); i++)
      undeliverable += count_dead_mail(roster, block, inbox_of(sender_at(population, i), block));
  }
  put_u64(w, population->stats.handled);
  put_u64(w, population->stats.unmatched);
  put_u64(w, undeliverable);
}

static void save_changes(Writer *w, const Roster *roster) {
  for (uint32_t reader = 0; reader < roster->plan->features.readers; reader++) {
    for (uint32_t set = 0; set < roster->plan->change_sets; set++) {
      for (uint32_t word = 0; word < (roster->slot_count + 63) / 64; word++) {
        uint32_t block = word / BLOCK_WORDS;
        uint64_t bits = change_set(roster, block, reader, set)[word % BLOCK_WORDS] &
                        roster->blocks[block].alive[word % BLOCK_WORDS];
        if (!bits) continue;
        put_u64(w, bits);
        tg_put(w, (uint32_t[]){word, reader, set}, 3 * sizeof(uint32_t));
      }
    }
  }
  put_u64(w, 0);
}

typedef struct {
  Writer w;
  const throng_world *world;
  throng_selection agents;
  uint64_t hash;
} Job;

/* What follows the body differs between peers that are in step, so it is not hashed. */
static void save_world(void *context) {
  Job *job = context;
  tg_begin_file(&job->w, OF_WORLD);
  save_body(&job->w, job->world, true);
  save_symbols(&job->w, &job->world->symbols);
  FOR_EACH_POPULATION (population, job->world) {
    save_stats(&job->w, population);
    save_changes(&job->w, &population->roster);
  }
  tg_end_file(&job->w);
}

static void save_empty_world(void *context) {
  static const uint64_t no_stats_or_changes[4];
  Job *job = context;
  FOR_EACH_POPULATION (population, job->world)
    need_ok(&job->w.attempt, tg_has_unsent_records(population) ? THRONG_BUSY : THRONG_OK);
  tg_begin_file(&job->w, OF_WORLD);
  save_body(&job->w, job->world, false);
  save_symbols(&job->w, &job->world->symbols);
  FOR_EACH_POPULATION (population, job->world)
    tg_put(&job->w, no_stats_or_changes, sizeof no_stats_or_changes);
  tg_end_file(&job->w);
}

static void save_agents(void *context) {
  Job *job = context;
  tg_begin_file(&job->w, OF_AGENTS);
  save_clock(&job->w, job->world, 1);
  save_population(&job->w, job->agents, false);
  save_symbols(&job->w, &job->world->symbols);
  tg_end_file(&job->w);
}

static void hash_world(void *context) {
  Job *job = context;
  job->w.hash = tg_begin_checksum(&job->w.attempt.arena);
  save_body(&job->w, job->world, true);
  tg_add_to_checksum(job->w.hash, job->w.bytes.data, job->w.bytes.size);
  job->hash = tg_end_checksum(job->w.hash);
}

static void hash_agents(void *context) {
  Job *job = context;
  Saving saving = begin_saving(&job->w, job->agents, false);
  job->w.digests = NEW(&job->w.attempt.arena, uint64_t, saving.count);
  tg_save_tracks(&saving);
  tg_save_entries(&saving);
  for (uint32_t i = 0; i < saving.count; i++) job->hash += job->w.digests[i];
}

static throng_status run(Job *job, void (*work)(void *), throng_bytes *bytes) {
  throng_status status = check_idle(job->world);
  if (status) return status;
  job->w.attempt.arena.allocator = job->world->allocator;
  tg_attempt(&job->w.attempt, work, job);
  return tg_close_writer(&job->w, bytes);
}

throng_status throng_save(const throng_world *world, throng_bytes *snapshot) {
  return snapshot ? run(&(Job){.world = world}, save_world, snapshot) : THRONG_BAD_ARGUMENT;
}

throng_status throng_export(throng_selection agents, throng_bytes *bytes) {
  if (!agents.population || !bytes) return THRONG_BAD_ARGUMENT;
  return run(&(Job){.world = agents.population->world, .agents = agents}, save_agents, bytes);
}

throng_status throng_hash(const throng_world *world, uint64_t *hash) {
  Job job = {.world = world};
  throng_status status = hash ? run(&job, hash_world, NULL) : THRONG_BAD_ARGUMENT;
  if (!status) *hash = job.hash;
  return status;
}

throng_status throng_save_empty(const throng_world *world, throng_bytes *snapshot) {
  return snapshot ? run(&(Job){.world = world}, save_empty_world, snapshot) : THRONG_BAD_ARGUMENT;
}

throng_status throng_hash_agents(throng_selection agents, uint64_t *sum) {
  if (!agents.population || !sum) return THRONG_BAD_ARGUMENT;
  Job job = {.world = agents.population->world, .agents = agents};
  throng_status status = run(&job, hash_agents, NULL);
  if (!status) *sum = job.hash;
  return status;
}
