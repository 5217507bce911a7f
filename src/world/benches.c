/* A population has a stepper for each thread that has worked on it at one time. */
#include "world/world.h"

static Stepper *new_stepper(const throng_population *population) {
  return tg_stepper_create(&population->roster, MIN(population->capacity, BLOCK_LANES));
}

static bool equip(throng_population *population, uint32_t index) {
  Bench *bench = &population->benches[index];
  if (bench->stepper) return true;
  unsigned count = atomic_load(&population->bench_count);
  while (count <= index &&
         !atomic_compare_exchange_weak(&population->bench_count, &count, index + 1))
    SPIN_PAUSE();
  bench->stepper = new_stepper(population);
  return bench->stepper != NULL;
}

Bench *tg_claim_bench(throng_population *population, uint32_t preferred) {
  for (uint32_t i = 0; i < THRONG_MAX_THREADS; i++) {
    uint32_t index = (preferred + i) % THRONG_MAX_THREADS;
    Bench *bench = &population->benches[index];
    if (atomic_load_explicit(&bench->taken, memory_order_relaxed) ||
        atomic_exchange_explicit(&bench->taken, true, memory_order_acquire))
      continue;
    if (equip(population, index)) return bench;
    release_bench(bench);
    break;
  }
  return NULL;
}

bool tg_prepare_benches(throng_population *population) {
  uint32_t count = population->capacity > BLOCK_LANES ? population->world->threads : 1;
  for (uint32_t i = 1; i < count; i++)
    if (!equip(population, i)) return false;
  return true;
}

void tg_collect_traffic(throng_population *population) {
  for (uint32_t i = 0; population->roster.probe && i < population->bench_count; i++)
    if (population->benches[i].stepper)
      tg_stepper_hand_over_traffic(population->benches[i].stepper,
                                   population->roster.probe->traffic);
}

void tg_replace_steppers(throng_population *population, Stepper *first) {
  tg_collect_traffic(population);
  for (uint32_t i = 0; i < population->bench_count; i++) {
    tg_stepper_destroy(population->benches[i].stepper);
    population->benches[i].stepper = NULL;
  }
  population->benches->stepper = first;
  population->bench_count = 1;
}

bool tg_collect_tally(throng_population *population) {
  bool starved = false;
  for (uint32_t i = 0, count = atomic_load_explicit(&population->bench_count, memory_order_relaxed);
       i < count; i++) {
    if (!population->benches[i].stepper) continue;
    Tally *tally = tg_stepper_tally(population->benches[i].stepper);
    population->stats.handled += tally->messages.handled;
    population->stats.unmatched += tally->messages.unmatched;
    population->stats.undeliverable += tally->messages.undeliverable;
    starved |= tally->starved;
    *tally = (Tally){0};
  }
  return !starved;
}
