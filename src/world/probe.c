/* Putting a probe on a population, and what else debuggers ask. */
#include "step/letters.h"
#include "world/world.h"

static size_t traffic_size(const throng_chart *chart) {
  return chart->about.transitions * sizeof(uint64_t);
}

/* Its counts, and then a flag for each state, follow it. */
static size_t probe_size(const throng_chart *chart) {
  return sizeof(Probe) + traffic_size(chart) + chart->about.states + 1;
}

static bool *watched_by(const throng_chart *chart, Probe *probe) {
  return (bool *)(probe->traffic + chart->about.transitions);
}

void tg_release_probe(const throng_population *population, Probe *probe) {
  if (probe) tg_release(&population->world->allocator, probe, probe_size(population->roster.chart));
}

static throng_status check_probe(const throng_population *population, const throng_probe *probe) {
  if ((probe->followed_count && !probe->followed) || (probe->watched_count && !probe->watched) ||
      (!probe->see && (probe->followed_count || probe->watched_count)))
    return THRONG_BAD_ARGUMENT;
  for (size_t i = 0; i < probe->watched_count; i++)
    if (!has_state(population, probe->watched[i])) return THRONG_BAD_ID;
  return probe->followed_count > THRONG_MAX_FOLLOWED ? THRONG_LIMIT : THRONG_OK;
}

static Probe *copy_probe(const throng_population *population, const throng_probe *given) {
  const throng_chart *chart = population->roster.chart;
  Probe *probe = tg_allocate(&population->world->allocator, probe_size(chart));
  if (!probe) return NULL;
  probe->see = given->see;
  probe->context = given->context;
  for (size_t i = 0; i < given->followed_count; i++)
    probe->followed[probe->followed_count++] = given->followed[i];
  for (size_t i = 0; i < given->watched_count; i++)
    watched_by(chart, probe)[given->watched[i]] = true;
  return probe;
}

static throng_status plan_for(throng_population *population, Probe *probe) {
  const throng_chart *chart = population->roster.chart;
  Features features = population->roster.plan->features;
  const bool *old = features.watched;
  features.watched = probe ? watched_by(chart, probe) : NULL;
  bool same =
      old && probe ? !memcmp(old, features.watched, chart->about.states + 1) : !old && !probe;
  return same ? THRONG_OK : tg_use_features(population, features);
}

throng_status throng_set_probe(throng_population *population, const throng_probe *probe) {
  throng_status status = check_writable(population, 0);
  if (!status && probe) status = check_probe(population, probe);
  if (status) return status;
  Probe *old = population->roster.probe, *copy = probe ? copy_probe(population, probe) : NULL;
  status = probe && !copy ? THRONG_NO_MEMORY : plan_for(population, copy);
  if (status && !probe) { /* the plan keeps its place for one, and nothing is shown */
    *old = (Probe){0};
    return status;
  }
  if (!status && old && copy)
    memcpy(copy->traffic, old->traffic, traffic_size(population->roster.chart));
  if (!status) population->roster.probe = copy;
  tg_release_probe(population, status ? copy : old);
  return status;
}

bool throng_has_probe(const throng_population *population) {
  return population && population->roster.probe;
}

throng_status throng_traffic(throng_population *population, uint64_t *counts, size_t capacity) {
  throng_status status = check_writable(population, 0);
  if (status) return status;
  const throng_chart *chart = population->roster.chart;
  if (!population->roster.probe) return THRONG_NOT_ENABLED;
  if (capacity < chart->about.transitions || (capacity && !counts)) return THRONG_BAD_ARGUMENT;
  tg_collect_traffic(population);
  if (capacity) memcpy(counts, population->roster.probe->traffic, traffic_size(chart));
  return THRONG_OK;
}

int64_t throng_letters(const throng_population *population, throng_agent agent,
                       throng_letter *letters, size_t capacity) {
  if (!population || (capacity && !letters)) return THRONG_BAD_ARGUMENT;
  const Roster *roster = &population->roster;
  throng_status status = check_agent(roster, agent);
  if (status) return status;
  uint32_t slot = agent_slot(agent),
           stores[] = {roster->chart->sends_store, roster->chart->deferred_store};
  const Mailroom *room = &block_of(population, slot)->letters;
  size_t count = 0;
  for (size_t deferred = 0; deferred < LENGTH(stores); deferred++) {
    uint32_t tail = stores[deferred] ? *(uint32_t *)value_at(roster, stores[deferred], slot) : 0;
    for (uint32_t at = next_letter(room, tail, 0); at; at = next_letter(room, tail, at), count++) {
      const Letter *letter = letter_at(room, at);
      if (count < capacity)
        letters[count] = (throng_letter){
            letter->event, letter->name ? letter->name : roster->chart->event_names[letter->event],
            deferred ? -1 : time_until(letter->deadline, tg_time_of(roster, slot))};
    }
  }
  return (int64_t)count;
}
