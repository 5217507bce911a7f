/* Replacing the state of a world with a snapshot. */
#include "snapshot/copy.h"
#include "snapshot/loader.h"

static void fill_slots(const Loader *l) {
  const Saved *saved = l->saved;
  throng_population *stage = l->target;
  uint32_t slots = saved->agents + saved->vacancy_count, agent = 0, vacancy = 0;
  stage->roster.number = saved->number;
  stage->now = saved->now;
  stage->period = saved->period;
  stage->steps_missed = saved->steps_missed;
  stage->stats = saved->stats;
  need_memory(l->attempt, tg_grow_storage(stage, MAX(slots, 1)));
  tg_append_agents(stage, slots, NULL);
  const Track vacancies = {.size = sizeof(throng_agent), .values = saved->vacancies};
  for (uint32_t slot = 0; slot < slots; slot++) {
    bool alive = agent < saved->agents && agent_slot(saved_handle(saved, agent)) == slot;
    need_sound(l->attempt,
               alive || (vacancy < saved->vacancy_count &&
                         agent_slot(track_value(&vacancies, vacancy)) == slot),
               "agents");
    stage->roster.generations[slot] =
        agent_generation(alive ? saved_handle(saved, agent++) : track_value(&vacancies, vacancy++));
    if (!alive) tg_mark_leaving(stage, slot);
  }
  for (uint32_t block = 0; block < blocks_for(slots); block++) tg_vacate_leaving(stage, block);
}

static void load_changes(const Loader *l) {
  const Roster *roster = &l->target->roster;
  Reader r = l->saved->changes;
  for (uint64_t bits = take_u64(&r); bits; bits = take_u64(&r)) {
    uint32_t word = take_u32(&r), reader = take_u32(&r), set = take_u32(&r);
    need_sound(l->attempt, word < (roster->slot_count + 63) / 64, "changes");
    throng_state state = tg_map_state(l, set / 2);
    if (!roster->plan->change_sets || reader >= roster->plan->features.readers ||
        (set / 2 && !state))
      continue;
    uint32_t block = word / BLOCK_WORDS;
    change_set(roster, block, reader, entered_set(state) + set % 2)[word % BLOCK_WORDS] |=
        bits & roster->blocks[block].alive[word % BLOCK_WORDS];
  }
}

static void match_populations(Restoring *r) {
  uint32_t count = 0, wanted = r->image.populations.count;
  FOR_EACH_POPULATION (population, r->world) count++;
  if (count != wanted)
    tg_give_up(&r->attempt, THRONG_BAD_SNAPSHOT,
               "the snapshot has %u populations, and the world has %u", wanted, count);
  r->populations = NEW(&r->attempt.arena, throng_population *, count);
  r->loaders = NEW(&r->attempt.arena, Loader, count);
  FOR_EACH_POPULATION (population, r->world) {
    throng_population *stage = &tg_new_clone(&r->attempt.arena, population)->population;
    r->populations[r->count] = population;
    r->loaders[r->count] = (Loader){&r->attempt,
                                    &r->image.populations.items[r->count],
                                    population->roster.chart,
                                    &r->report,
                                    .peers = r->loaders,
                                    .peer_count = count,
                                    .target = stage};
    r->count++;
  }
}

/* A chart that has no state in common with the snapshot is not an edit of its chart. */
static void check_kinship(const Loader *l) {
  for (uint32_t old = 1; old < l->saved->states.count; old++)
    if (l->states[old]) return;
  if (l->saved->agents)
    tg_give_up(l->attempt, THRONG_BAD_SNAPSHOT,
               "population %u of the snapshot has no state in common with the chart '%.200s'",
               l->saved->number, l->chart->about.name);
}

static void make_room(Loader *l, throng_population *population) {
  if (l->target->roster.slot_count > population->slot_limit)
    tg_give_up(l->attempt, THRONG_LIMIT,
               "population %u of the snapshot has %u slots, and the host's arrays have only %u",
               l->saved->number, l->target->roster.slot_count, population->slot_limit);
  tg_prepare_mending(l, population);
  need_ok(l->attempt, tg_prepare_copy(population, l->target));
}

static void prepare(void *context) {
  Restoring *r = context;
  r->image = tg_read_image(&r->attempt, r->bytes, r->size, OF_WORLD);
  match_populations(r);
  tg_learn_symbols(&r->attempt, &r->image, r->world);
  for (Loader *l = r->loaders; l < r->loaders + r->count; l++) {
    tg_map_names(l);
    if (!r->is_reload) check_kinship(l);
    tg_report_names(l);
  }
  for (Loader *l = r->loaders; l < r->loaders + r->count; l++) {
    fill_slots(l);
    tg_load_tracks(l);
    tg_load_entries(l);
    load_changes(l);
  }
  for (uint32_t i = 0; i < r->count; i++) make_room(&r->loaders[i], r->populations[i]);
  need_memory(&r->attempt, buffer_reserve(&r->world->allocator, &r->world->populations,
                                          r->image.numbers * sizeof(throng_population *)));
}

/* Handles hold the number of their population, so each takes the one that it was saved with. */
static void renumber(const Restoring *r) {
  throng_world *world = r->world;
  world->shape += r->is_reload || population_count(world) != r->image.numbers;
  world->populations.size = r->image.numbers * sizeof(throng_population *);
  for (uint32_t number = 1; number <= r->image.numbers; number++)
    *population_at(world, number) = NULL;
  for (uint32_t i = 0; i < r->count; i++) {
    Roster *roster = &r->populations[i]->roster;
    world->shape += roster->number != r->loaders[i].saved->number;
    roster->number = r->loaders[i].saved->number;
    *population_at(world, roster->number) = r->populations[i];
  }
}

static bool commit(Restoring *r) {
  bool complete = true;
  for (uint32_t i = 0; i < r->count; i++)
    tg_copy_population(r->populations[i], r->loaders[i].target);
  renumber(r);
  tg_replace_clock(r->world, r->image.now, r->image.seed);
  FloatMode mode = enter(r->world);
  for (uint32_t i = 0; i < r->count; i++) complete &= tg_mend(&r->loaders[i], r->populations[i]);
  leave(r->world, mode);
  journal(r->world, &(Command){COMMAND_REPLACED});
  return complete;
}

throng_status tg_restore(Restoring *r, throng_report *report) {
  r->attempt = (Attempt){.arena.allocator = r->world->allocator, .error = &r->report.error};
  throng_status status = tg_attempt(&r->attempt, prepare, r);
  r->committed = !status;
  if (r->committed && !commit(r)) tg_explain_status(&r->report.error, status = THRONG_NO_MEMORY);
  for (uint32_t i = 0; i < r->count; i++) {
    tg_release_storage(r->loaders[i].target);
    r->loaders[i].target = r->populations[i];
  }
  tg_finish_report(&r->report);
  if (report) *report = r->committed ? r->report : (throng_report){.error = r->report.error};
  return status;
}

throng_status tg_refuse(throng_status status, throng_report *report) {
  if (!report) return status;
  *report = (throng_report){0};
  tg_explain_status(&report->error, status);
  return status;
}

throng_status throng_restore(throng_world *world, const void *snapshot, size_t size,
                             throng_report *report) {
  if (check_idle(world)) return tg_refuse(check_idle(world), report);
  Restoring r = {world, snapshot, size};
  throng_status status = tg_restore(&r, report);
  tg_arena_release(&r.attempt.arena);
  return status;
}
