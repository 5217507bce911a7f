/* Removing agents without running them: those that have moved away, and those that an import had
   half made when memory ran out. */
#include "snapshot/loader.h"

/* Its records are the last of the block's. */
static void drop_records(Block *block, throng_agent agent) {
  const Record *records = (const Record *)block->records.data;
  size_t count = block->records.size / sizeof *records;
  while (count && records[count - 1].output.agent == agent)
    block->record_load -= load_of(&records[--count]);
  block->records.size = count * sizeof *records;
}

/* Of a vacant slot at the end of the population. */
static void forget_last_slot(throng_population *population) {
  uint32_t slot = --population->roster.slot_count;
  Block *block = block_of(population, slot);
  population->roster.generations[slot] = 0;
  population->vacancies--;
  clear_bit(block->deaf, slot % BLOCK_LANES);
  block->deaf_count--;
  block->used--;
}

static void mark_to_vanish(throng_population *population, uint32_t slot) {
  const Roster *roster = &population->roster;
  tg_empty_ring(roster, roster->chart->sends_store, slot);
  tg_empty_ring(roster, roster->chart->deferred_store, slot);
  tg_empty_ring(roster, roster->plan->extra.ties, slot);
  tg_reset_slots(population, slot, 1);
  tg_mark_leaving(population, slot);
}

static void vanish(throng_population *population) {
  const Roster *roster = &population->roster;
  for (uint32_t i = population->first_leaving; i < population->end_leaving; i++) {
    Block *block = &roster->blocks[i];
    if (!block->end_leaving) continue;
    tg_sift_mail(roster->plan, &roster->inboxes[i], 0, block->leaving, false, NULL);
    tg_sift_mail(roster->plan, &block->held_mail, 0, block->leaving, false, NULL);
    for (size_t sender = 0; sender < sender_count(population); sender++)
      if (inbox_of(sender_at(population, sender), i))
        tg_sift_mail(roster->plan, inbox_of(sender_at(population, sender), i), 0, block->leaving,
                     false, NULL);
    tg_vacate_leaving(population, i);
  }
  population->end_leaving = 0;
}

void tg_unspawn(throng_population *population, const throng_agent *agents, uint32_t count,
                uint32_t slots_before) {
  while (count--) {
    uint32_t slot = agent_slot(agents[count]);
    drop_records(block_of(population, slot), agents[count]);
    mark_to_vanish(population, slot);
    population->roster.generations[slot]--;
  }
  vanish(population);
  while (population->roster.slot_count > slots_before) forget_last_slot(population);
}

static void mark_lanes_to_vanish(throng_population *population, const Lanes *lanes, void *context) {
  (void)context;
  FOR_EACH_SLOT (slot, lanes) mark_to_vanish(population, slot);
}

throng_status throng_evict(throng_selection agents) {
  throng_status status = check_writable(agents.population, 0);
  if (!status && tg_has_unsent_records(agents.population)) status = THRONG_BUSY;
  if (!status) status = tg_change(&agents, 0, mark_lanes_to_vanish, (Command){COMMAND_EVICT});
  if (status) return status;
  vanish(agents.population);
  journal(agents.population->world, &(Command){COMMAND_SIFTED, agents.population});
  return THRONG_OK;
}
