/* Records what the host wrote to the columns that it declared as inputs. */
#include "lanes/sizes.h"
#include "snapshot/recorder.h"

void tg_add_input(Recorder *r, throng_input input) {
  const throng_column_info *column =
      throng_column_about(throng_population_chart(input.population), input.column);
  need_ok(&r->w.attempt, input.population && input.population->world == r->world
                             ? THRONG_OK
                             : THRONG_BAD_ARGUMENT);
  need_ok(&r->w.attempt, column ? THRONG_OK : THRONG_BAD_ID);
  uint32_t axes = dimensions_of(column->type);
  for (throng_column id = input.column + (axes > 0); id <= input.column + axes; id++)
    PUSH(&r->w.attempt.arena, r->shadows, (Shadow){input.population, id});
}

static void extend(Recorder *r, Buffer *buffer, size_t size) {
  size_t extra = size - MIN(size, buffer->size);
  need_memory(&r->w.attempt, buffer_reserve(&r->world->allocator, buffer, extra + 1));
  memset(buffer_take(buffer, extra), 0, extra);
}

/* The slots that the column has, of those that are asked for. */
static throng_run fit(Recorder *r, Shadow *shadow, throng_run slots) {
  const Roster *roster = &shadow->population->roster;
  bool shared = roster->chart->columns[shadow->column].shared;
  uint32_t end = shared ? 1 : MIN(slots.first + slots.count, roster->slot_count),
           first = shared ? 0 : MIN(slots.first, end);
  extend(r, &shadow->values, (size_t)end * roster->plan->stores.items[shadow->column].size);
  extend(r, &shadow->generations, end * sizeof(uint32_t));
  return (throng_run){first, end - first};
}

ALWAYS_INLINE void add_change(Recorder *r, uint32_t slot, const uint8_t *value, size_t size) {
  uint8_t *change = buffer_append(&r->world->allocator, &r->scratch, sizeof slot + size);
  need_memory(&r->w.attempt, change);
  memcpy(change, &slot, sizeof slot);
  memcpy(change + sizeof slot, value, size);
}

/* A new agent's value is always recorded: in the host's array, a replay could have any. */
ALWAYS_INLINE void find_changes(Recorder *r, Shadow *shadow, throng_run slots, size_t size) {
  const Roster *roster = &shadow->population->roster;
  const throng_column_info *column = &roster->chart->columns[shadow->column];
  uint32_t *generations = (uint32_t *)shadow->generations.data;
  for (uint32_t slot = slots.first; slot < slots.first + slots.count; slot++) {
    const uint8_t *value = value_at(roster, shadow->column, slot);
    uint32_t generation = column->shared ? 0 : roster->generations[slot];
    if (generation == generations[slot] && !memcmp(value, shadow->values.data + slot * size, size))
      continue;
    if (generation & VACANT || (column->local_to && !is_active(roster, column->local_to, slot)))
      continue;
    generations[slot] = generation;
    memcpy(shadow->values.data + slot * size, value, size);
    add_change(r, slot, value, size);
  }
}

static void begin_changes(Recorder *r, const throng_column_info *column) {
  r->scratch.size = 0;
  extend(r, &r->scratch, strlen(column->name) + 1);
  memcpy(r->scratch.data, column->name, r->scratch.size);
}

static void end_changes(Recorder *r, const Roster *roster, const throng_column_info *column) {
  if (r->scratch.size > strlen(column->name) + 1)
    tg_put_entry(&r->w,
                 &(Entry){CALL_INPUT, (uint8_t)column->type, .agent = first_handle(roster->number),
                          .size = r->scratch.size, .data = r->scratch.data});
}

static void record_changes(Recorder *r, Shadow *shadow, throng_run slots) {
  const Roster *roster = &shadow->population->roster;
  const throng_column_info *column = &roster->chart->columns[shadow->column];
  begin_changes(r, column);
  WITH_SIZE(throng_type_size(column->type), find_changes(r, shadow, slots, SIZE))
  end_changes(r, roster, column);
}

void tg_record_write(Recorder *r, const throng_population *population, throng_column column,
                     uint32_t slot) {
  const Roster *roster = &population->roster;
  const throng_column_info *about = &roster->chart->columns[column];
  for (uint32_t i = 0; i < r->shadows.count; i++) /* its shadow will show the change */
    if (r->shadows.items[i].population == population && r->shadows.items[i].column == column)
      return;
  begin_changes(r, about);
  add_change(r, slot, value_at(roster, column, slot), throng_type_size(about->type));
  end_changes(r, roster, about);
}

void tg_record_inputs(Recorder *r, const throng_population *population, throng_run slots) {
  for (uint32_t i = 0; i < r->shadows.count; i++) {
    Shadow *shadow = &r->shadows.items[i];
    if (!population || shadow->population == population)
      record_changes(r, shadow, fit(r, shadow, slots));
  }
}

ALWAYS_INLINE void copy_values(Shadow *shadow, throng_run slots, size_t size) {
  for (uint32_t slot = slots.first; slot < slots.first + slots.count; slot++)
    memcpy(shadow->values.data + slot * size,
           value_at(&shadow->population->roster, shadow->column, slot), size);
}

void tg_note_inputs(Recorder *r, const throng_population *population, throng_run slots,
                    bool new_agents_too) {
  for (uint32_t i = 0; i < r->shadows.count; i++) {
    Shadow *shadow = &r->shadows.items[i];
    const Roster *roster = &shadow->population->roster;
    if (population && shadow->population != population) continue;
    throng_run own = fit(r, shadow, slots);
    WITH_SIZE(roster->plan->stores.items[shadow->column].size, copy_values(shadow, own, SIZE))
    if (!new_agents_too || roster->chart->columns[shadow->column].shared) continue;
    memset(shadow->generations.data, 0, shadow->generations.size);
    memcpy(shadow->generations.data, roster->generations, own.count * sizeof(uint32_t));
  }
}
