/* Reading the states of agents. */
#include "world/world.h"

uint32_t throng_slot_count(const throng_population *population) {
  return population ? population->roster.slot_count : 0;
}

uint32_t throng_slot_of(throng_agent agent) { return agent_slot(agent); }

throng_agent throng_agent_at(const throng_population *population, uint32_t slot) {
  if (slot >= throng_slot_count(population) || population->roster.generations[slot] & VACANT)
    return 0;
  return agent_in(&population->roster, slot);
}

throng_phase throng_agent_phase(const throng_population *population, throng_agent agent) {
  if (!population || check_agent(&population->roster, agent)) return THRONG_PHASE_GONE;
  const Block *block = block_of(population, agent_slot(agent));
  if (has_bit(block->paused, agent_slot(agent) % BLOCK_LANES)) return THRONG_PHASE_PAUSED;
  if (has_bit(block->fresh, agent_slot(agent) % BLOCK_LANES)) return THRONG_PHASE_NEW;
  if (has_bit(block->deaf, agent_slot(agent) % BLOCK_LANES)) return THRONG_PHASE_STOPPED;
  const State *leaf =
      &population->roster.chart->states[leaf_at(&population->roster, ROOT, agent_slot(agent))];
  return is_top_final(leaf) ? THRONG_PHASE_DONE : THRONG_PHASE_RUNNING;
}

bool throng_is_in(const throng_population *population, throng_agent agent, throng_state state) {
  return population && has_state(population, state) && !check_agent(&population->roster, agent) &&
         is_active(&population->roster, state, agent_slot(agent));
}

typedef struct {
  throng_state *states;
  size_t capacity, count;
} Listing;

static void list_path(const throng_chart *chart, throng_state id, Listing *listing) {
  if (id == ROOT) return;
  if (outward(chart, &chart->states[id])) list_path(chart, chart->states[id].about.parent, listing);
  if (listing->count < listing->capacity) listing->states[listing->count] = id;
  listing->count++;
}

int64_t throng_active_states(const throng_population *population, throng_agent agent,
                             throng_state *states, size_t capacity) {
  if (!population || (capacity && !states)) return THRONG_BAD_ARGUMENT;
  throng_status status = check_agent(&population->roster, agent);
  if (status) return status;
  const Roster *roster = &population->roster;
  Listing listing = {states, capacity, 0};
  for (uint32_t region = 0; region < roster->chart->regions.count; region++)
    list_path(roster->chart, leaf_at(roster, region, agent_slot(agent)), &listing);
  return (int64_t)listing.count;
}

int64_t throng_previous_state(const throng_population *population, throng_agent agent,
                              throng_state within) {
  throng_status status = check_features(population, THRONG_WITH_PREVIOUS);
  if (!status)
    status = within && !has_state(population, within) ? THRONG_BAD_ID
                                                      : check_agent(&population->roster, agent);
  if (status) return status;
  const Roster *roster = &population->roster;
  uint32_t region = roster->chart->states[within].region;
  uint32_t id =
      read_id(roster->stores[roster->plan->extra.previous + region], true, agent_slot(agent));
  return roster->chart->regions.items[region].states.items[id];
}

throng_status throng_classify(const throng_population *population, const throng_state *states,
                              size_t count, uint8_t *column, size_t capacity) {
  if (!population || (count && !states) || count > UINT8_MAX || (capacity && !column) ||
      capacity < population->roster.slot_count)
    return THRONG_BAD_ARGUMENT;
  for (size_t i = 0; i < count; i++)
    if (!has_state(population, states[i])) return THRONG_BAD_ID;
  const Roster *roster = &population->roster;
  for (uint32_t block = 0; block < blocks_for(roster->slot_count); block++) {
    uint8_t *labels = column + (size_t)block * BLOCK_LANES;
    memset(labels, (int)count, roster->blocks[block].used);
    for (size_t i = count; i-- > 0;)
      population->world->engine->label_in_state(roster, block, states[i], (uint8_t)i, labels);
  }
  return THRONG_OK;
}

/* Children have higher ids than their parents. Each region of a parallel state has all its agents,
   and it was counted as a leaf already. */
throng_status throng_census(const throng_population *population, uint32_t *counts,
                            size_t capacity) {
  const throng_chart *chart = throng_population_chart(population);
  if (!chart || !counts || capacity < chart->about.states) return THRONG_BAD_ARGUMENT;
  memset(counts, 0, chart->about.states * sizeof *counts);
  for (uint32_t block = 0; block < blocks_for(population->roster.slot_count); block++)
    for (uint32_t region = 0; region < chart->regions.count; region++)
      population->world->engine->count_leaves(&population->roster, block, region, counts);
  for (throng_state id = chart->about.states; id > ROOT; id--) {
    throng_state parent = chart->states[id].about.parent;
    if (parent != ROOT && !is_parallel(&chart->states[parent]))
      counts[parent - 1] += counts[id - 1];
  }
  return THRONG_OK;
}
