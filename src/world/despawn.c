/* Emptying slots. Agents are marked first, since their exit actions may use selections too. */
#include "world/world.h"

static void widen(uint32_t *first, uint32_t *end, uint32_t index) {
  *first = *end ? MIN(*first, index) : index;
  *end = MAX(*end, index + 1);
}

static void mark_word(throng_population *population, uint32_t index, uint32_t w, uint64_t lanes) {
  Block *block = &population->roster.blocks[index];
  widen(&population->first_leaving, &population->end_leaving, index);
  widen(&block->first_leaving, &block->end_leaving, w);
  block->leaving[w] |= lanes;
}

void tg_mark_leaving(throng_population *population, uint32_t slot) {
  mark_word(population, slot / BLOCK_LANES, slot % BLOCK_LANES / 64, UINT64_C(1) << slot % 64);
}

static void mark_lanes(throng_population *population, const Lanes *lanes, void *context) {
  (void)context;
  FOR_EACH_WORD (w, lanes)
    if (lanes->words[w]) mark_word(population, lanes->block, (uint32_t)w, lanes->words[w]);
}

static void vacate_slot(throng_population *population, uint32_t slot) {
  population->roster.generations[slot] |= VACANT;
  population->vacancies += !is_worn_out(population, slot);
  population->first_vacancy = MIN(population->first_vacancy, slot);
}

static void vacate_word(throng_population *population, uint32_t index, uint32_t w) {
  Block *block = &population->roster.blocks[index];
  uint64_t lanes = block->leaving[w];
  block->alive_count -= bit_count(lanes);
  block->fresh_count -= bit_count(lanes & block->fresh[w]);
  block->paused_count -= bit_count(lanes & block->paused[w]);
  block->deaf_count += bit_count(lanes & ~block->deaf[w]);
  block->deaf[w] |= lanes;
  uint64_t *sets[] = {block->alive,     block->fresh,     block->paused,     block->traced,
                      block->requested, block->unsettled, block->unreported, block->leaving};
  for (size_t i = 0; i < LENGTH(sets); i++) sets[i][w] &= ~lanes;
  for (; lanes; lanes &= lanes - 1)
    vacate_slot(population, index * BLOCK_LANES + 64 * w + lowest_bit(lanes));
}

/* What is held is for agents that are paused, or were until lately. */
static bool may_leave_held_mail(const Block *block) {
  for (uint32_t w = block->first_leaving; w < block->end_leaving; w++)
    if (block->leaving[w] & block->paused[w]) return true;
  return block->any_resumed;
}

void tg_vacate_leaving(throng_population *population, uint32_t index) {
  Block *block = &population->roster.blocks[index];
  if (may_leave_held_mail(block))
    population->stats.undeliverable +=
        tg_sift_mail(population->roster.plan, &block->held_mail, 0, block->leaving, false, NULL);
  block->vetted_mail = 0;
  for (uint32_t w = block->first_leaving; w < block->end_leaving; w++)
    if (block->leaving[w]) vacate_word(population, index, w);
  block->end_leaving = 0;
}

void tg_retire_leaving(throng_population *population) {
  for (uint32_t index = population->first_leaving; index < population->end_leaving; index++) {
    const Block *block = &population->roster.blocks[index];
    if (block->end_leaving) population->world->engine->retire(population->benches->stepper, index);
  }
}

bool tg_remove_leaving(throng_population *population) {
  for (uint32_t index = population->first_leaving; index < population->end_leaving; index++)
    if (population->roster.blocks[index].end_leaving) tg_vacate_leaving(population, index);
  population->end_leaving = 0;
  return tg_collect_tally(population);
}

throng_status throng_despawn(throng_selection agents) {
  throng_status status = tg_change(&agents, 0, mark_lanes, (Command){COMMAND_DESPAWN});
  if (status) return status;
  FloatMode mode = enter(agents.population->world);
  tg_retire_leaving(agents.population);
  bool complete = tg_remove_leaving(agents.population);
  leave(agents.population->world, mode);
  return complete ? THRONG_OK : THRONG_NO_MEMORY;
}
