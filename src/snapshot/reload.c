/* A reload saves the world, makes one population anew, and restores. */
#include "snapshot/loader.h"

/* Senders and tracing belong to the host, so they pass to the population that is made anew. */
static throng_status remake(throng_population *population, const throng_population *old,
                            const throng_population_desc *desc) {
  throng_status status = tg_init_population(population, old->world, old->roster.number, desc);
  if (!status) status = tg_reserve(population, old->capacity);
  Features features = population->roster.plan->features;
  features.trace = old->roster.plan->features.trace;
  if (!status && features.trace) status = tg_use_features(population, features);
  for (uint32_t i = 0; !status && i < blocks_for(old->roster.slot_count); i++)
    memcpy(population->roster.blocks[i].traced, old->roster.blocks[i].traced,
           sizeof old->roster.blocks[i].traced);
  return status;
}

static void hand_over_senders(throng_population *population, throng_population *old) {
  population->senders = old->senders;
  old->senders = (Buffer){0};
  for (size_t i = 0; i < sender_count(population); i++) {
    throng_sender *sender = sender_at(population, i);
    sender->undeliverable = 0;
    for (uint32_t block = 0; inbox_of(sender, block); block++) inbox_of(sender, block)->size = 0;
  }
}

static throng_status reload(throng_population *population, throng_population_desc desc,
                            const throng_bytes *saved, throng_report *report) {
  throng_population old = *population;
  uint64_t agents = (uint64_t)throng_count(throng_all(population));
  throng_error error = {0};
  desc.error = &error;
  Restoring r = {old.world, saved->data, saved->size, .is_reload = true};
  throng_status status = tg_refuse(remake(population, &old, &desc), report);
  if (error.problem) report->error = error;
  if (!status) status = tg_restore(&r, report);
  tg_arena_release(&r.attempt.arena);
  if (!r.committed) {
    tg_release_population(population);
    *population = old;
    return status;
  }
  report->agents = agents; /* not those of the other populations */
  hand_over_senders(population, &old);
  tg_release_population(&old);
  return status;
}

throng_status throng_reload(throng_population *population, const throng_population_desc *desc,
                            throng_report *report) {
  throng_report own;
  throng_bytes saved = {0};
  if (!report) report = &own;
  throng_status status = population && desc && desc->chart ? throng_save(population->world, &saved)
                                                           : THRONG_BAD_ARGUMENT;
  tg_refuse(status, report);
  if (!status) status = reload(population, *desc, &saved, report);
  if (desc && desc->error) *desc->error = report->error;
  throng_bytes_release(&saved);
  return status;
}
