/* The host's ways to columns. */
#include "world/world.h"

static uint8_t *find_column(const throng_population *population, throng_column column,
                            throng_type type) {
  const throng_column_info *about =
      throng_column_about(throng_population_chart(population), column);
  if (!about || about->type != type || dimensions_of(type)) return NULL;
  const Store *store = &population->roster.plan->stores.items[column];
  return store->kind != STORE_HOSTED || store->stride == store->size
             ? population->roster.stores[column]
             : NULL;
}

const void *throng_column_read(const throng_population *population, throng_column column,
                               throng_type type) {
  return find_column(population, column, type);
}

static void expect_writes(Roster *roster, throng_column column) {
  if (!(roster->host_written & column_bit(column))) roster->host_written |= column_bit(column);
}

void *throng_column_write(throng_population *population, throng_column column, throng_type type) {
  uint8_t *values = find_column(population, column, type);
  if (values) expect_writes(&population->roster, column);
  return values;
}

/* The stores of a column: its own, or those of a vector's components. */
typedef struct {
  throng_column first;
  size_t count, size;
} Parts;

static throng_status find_parts(const throng_population *population, throng_agent agent,
                                throng_column column, size_t size, Parts *parts) {
  if (!population) return THRONG_BAD_ARGUMENT;
  const Roster *roster = &population->roster;
  const throng_column_info *about = throng_column_about(roster->chart, column);
  throng_status status = about ? check_agent(roster, agent) : THRONG_BAD_ID;
  if (status) return status;
  if (size != throng_type_size(about->type)) return THRONG_BAD_ARGUMENT;
  if (about->local_to && !is_active(roster, about->local_to, agent_slot(agent)))
    return THRONG_INACTIVE;
  uint32_t axes = dimensions_of(about->type);
  *parts = axes ? (Parts){column + 1, axes, sizeof(float)} : (Parts){column, 1, size};
  return THRONG_OK;
}

throng_status throng_get(const throng_population *population, throng_agent agent,
                         throng_column column, void *value, size_t size) {
  Parts parts = {0};
  throng_status status =
      value ? find_parts(population, agent, column, size, &parts) : THRONG_BAD_ARGUMENT;
  for (uint32_t i = 0; i < parts.count; i++)
    memcpy((uint8_t *)value + i * parts.size,
           value_at(&population->roster, parts.first + i, agent_slot(agent)), parts.size);
  return status;
}

throng_status throng_set(throng_population *population, throng_agent agent, throng_column column,
                         const void *value, size_t size) {
  Parts parts = {0};
  throng_status status =
      value ? find_parts(population, agent, column, size, &parts) : THRONG_BAD_ARGUMENT;
  for (uint32_t i = 0; i < parts.count; i++) {
    memcpy(value_at(&population->roster, parts.first + i, agent_slot(agent)),
           (const uint8_t *)value + i * parts.size, parts.size);
    expect_writes(&population->roster, parts.first + i);
    if (!population->world->busy)
      journal(population->world,
              &(Command){COMMAND_SET, population, .agent = agent, .number = parts.first + i});
  }
  return status;
}
