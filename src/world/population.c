/* Making populations, and choosing the plan that they run. */
#include "world/world.h"

/* A symbol can travel to another population, and outlive its chart. */
static bool learn_symbols(throng_world *world, const Map *symbols) {
  for (size_t i = 0; i < symbols->capacity; i++)
    if (symbols->entries[i].pointer && throng_intern(world, symbols->entries[i].pointer, NULL))
      return false;
  return true;
}

void tg_release_population(throng_population *population) {
  tg_release_senders(population);
  tg_replace_steppers(population, NULL);
  tg_release_probe(population, population->roster.probe);
  tg_release_storage(population);
  tg_arena_release(&population->plan_arena);
  tg_arena_release(&population->arena);
}

static void release(throng_population *population) {
  tg_release_population(population);
  tg_release(&population->world->allocator, population, sizeof *population);
}

throng_status tg_init_population(throng_population *population, throng_world *world,
                                 uint32_t number, const throng_population_desc *desc) {
  *population = (throng_population){.roster = {.chart = desc->chart,
                                               .plan = desc->chart->plan,
                                               .allocator = &world->allocator,
                                               .symbols = &world->symbols,
                                               .peers = &world->populations,
                                               .number = number,
                                               .limits = world->limits,
                                               .seed = world->seed,
                                               .profiler = &world->profiler},
                                    .world = world,
                                    .arena.allocator = world->allocator,
                                    .plan_arena.allocator = world->allocator,
                                    .slot_limit = desc->array_count ? desc->capacity : MAX_SLOTS,
                                    .now = world->now,
                                    .period = 1};
  if (desc->capacity > MAX_SLOTS) return THRONG_LIMIT;
  Features features;
  throng_status status = tg_set_up(population, desc, &features);
  if (!status && !learn_symbols(world, &desc->chart->symbols)) status = THRONG_NO_MEMORY;
  if (!status && (features.flags || features.watch_count || features.array_count))
    status = tg_use_features(population, features);
  if (status == THRONG_LIMIT)
    tg_explain(desc->error, THRONG_PROBLEM_LIMIT,
               "the chart is too large for these features and hooks, which add to its guards "
               "and transitions");
  if (!status) status = tg_reserve(population, MAX(desc->capacity, 1));
  if (!status) tg_point_at_arrays(population, desc->arrays);
  return status;
}

static throng_status create(throng_world *world, const throng_population_desc *desc,
                            throng_population **population) {
  if (!world || !desc->chart || !population) return THRONG_BAD_ARGUMENT;
  if (world->busy) return THRONG_BUSY;
  if (population_count(world) == MAX_POPULATIONS) return THRONG_LIMIT;
  throng_population *made =
      buffer_reserve(&world->allocator, &world->populations, sizeof(throng_population *))
          ? tg_allocate(&world->allocator, sizeof *made)
          : NULL;
  if (!made) return THRONG_NO_MEMORY;
  throng_status status = tg_init_population(made, world, population_count(world) + 1, desc);
  if (status) {
    release(made);
    return status;
  }
  *population =
      *(throng_population **)buffer_take(&world->populations, sizeof(throng_population *)) = made;
  world->shape++;
  journal(world, &(Command){COMMAND_UNRECORDABLE});
  return THRONG_OK;
}

throng_status throng_population_create(throng_world *world, const throng_population_desc *desc,
                                       throng_population **population) {
  if (!desc) return THRONG_BAD_ARGUMENT;
  tg_explain_status(desc->error, THRONG_OK);
  throng_status status = create(world, desc, population);
  if (desc->error && !desc->error->problem) tg_explain_status(desc->error, status);
  return status;
}

void throng_population_destroy(throng_population *population) {
  if (check_writable(population, 0)) return;
  *population_at(population->world, population->roster.number) = NULL;
  population->world->shape++;
  journal(population->world, &(Command){COMMAND_UNRECORDABLE});
  release(population);
}

throng_status throng_move_arrays(throng_population *population, const throng_array *arrays,
                                 uint32_t capacity) {
  throng_status status = check_writable(population, 0);
  if (status) return status;
  const Features *features = &population->roster.plan->features;
  if (!arrays || !features->array_count || capacity < population->roster.slot_count)
    return THRONG_BAD_ARGUMENT;
  for (size_t i = 0; i < features->array_count; i++)
    if (!arrays[i].first || arrays[i].column != features->arrays[i].column ||
        arrays[i].stride != features->arrays[i].stride)
      return THRONG_BAD_ARGUMENT;
  population->slot_limit = MIN(capacity, MAX_SLOTS);
  tg_point_at_arrays(population, arrays);
  return THRONG_OK;
}

throng_status throng_step_every(throng_population *population, uint32_t steps) {
  throng_status status = steps ? check_writable(population, 0) : THRONG_BAD_ARGUMENT;
  if (status) return status;
  journal(population->world, &(Command){COMMAND_STEP_EVERY, population, .number = steps});
  population->period = steps;
  return THRONG_OK;
}

const throng_chart *throng_population_chart(const throng_population *population) {
  return population ? population->roster.chart : NULL;
}

throng_population *throng_population_of(const throng_world *world, throng_agent agent) {
  return world ? peer_of(&world->populations, agent) : NULL;
}

throng_population *throng_next_population(const throng_world *world,
                                          const throng_population *after) {
  return world ? next_population(world, after ? after->roster.number : 0) : NULL;
}

throng_stats throng_population_stats(const throng_population *population) {
  return population ? population->stats : (throng_stats){0};
}

typedef struct {
  Roster *roster;
  Features features;
  Arena arena, scratch;
} Replanning;

static void replan(void *context) {
  Replanning *r = context;
  r->roster->plan = tg_make_plan(r->roster->chart, r->features, &r->arena, &r->scratch);
}

/* Plans that differ only in tracing or probes use the same stores, so agents carry on under the new
 * one. */
throng_status tg_use_features(throng_population *population, Features features) {
  Roster *roster = &population->roster;
  const Plan *old = roster->plan;

  Arena empty = {.allocator = population->world->allocator};
  Replanning r = {roster, features, empty, empty};
  FloatMode mode = tg_default_float_mode();
  bool planned = tg_try(&r.arena, &r.scratch, replan, &r);
  tg_restore_float_mode(mode);
  tg_arena_release(&r.scratch);
  throng_status failure = planned && !roster->plan ? THRONG_LIMIT : THRONG_NO_MEMORY;
  Stepper *stepper =
      planned && roster->plan
          ? tg_stepper_create(roster, MIN(MAX(population->capacity, 64), BLOCK_LANES))
          : NULL;
  if (!stepper) {
    roster->plan = old;
    tg_arena_release(&r.arena);
    return failure;
  }
  tg_replace_steppers(population, stepper);
  tg_arena_release(&population->plan_arena);

  population->plan_arena = r.arena;
  return THRONG_OK;
}
