/* Making worlds, their threads and their symbols. */
#include "world/world.h"

#include "base/symbols.h"

#include <stdlib.h>
#include <string.h>

/* There is room to count one past each. */
static uint32_t limit_or(uint32_t given, uint32_t usual) {
  return given ? MIN(given, UINT32_MAX - 1) : usual;
}

static Limits limits_of(const throng_world_desc *desc) {
  return (Limits){.microsteps = limit_or(desc->microstep_limit, 1000),
                  .firings = limit_or(desc->timer_limit, 1000000),
                  .queue = limit_or(desc->queue_limit, 10000),
                  .backlog = limit_or(desc->backlog_limit, 1000000)};
}

/* False if the environment names no known set. */
static bool best_isa(throng_isa *best) {
  const char *cap = getenv("THRONG_ISA");
  throng_isa isa = THRONG_ISA_AVX512;
  if (cap && *cap && strcmp(cap, throng_isa_name(THRONG_ISA_BEST)) != 0)
    while (isa > THRONG_ISA_BEST && strcmp(cap, throng_isa_name(isa)) != 0) isa--;
  while (!throng_isa_available(isa)) isa--;
  *best = isa;
  return isa != THRONG_ISA_BEST;
}

static size_t world_size(uint32_t threads) {
  return sizeof(throng_world) + threads * sizeof(Share);
}

throng_status throng_world_create(const throng_world_desc *desc, throng_world **world) {
  throng_world_desc chosen = desc ? *desc : (throng_world_desc){0};
  throng_allocator allocator;
  if (!world || !tg_choose_allocator(&chosen.allocator, &allocator) ||
      !throng_isa_available(chosen.isa) || chosen.threads > THRONG_MAX_THREADS ||
      !chosen.scheduler.enqueue != !chosen.scheduler.finish)
    return THRONG_BAD_ARGUMENT;
  if (chosen.isa == THRONG_ISA_BEST && !best_isa(&chosen.isa)) return THRONG_BAD_ARGUMENT;
  uint32_t threads = MAX(chosen.threads, 1);
  throng_world *made = tg_allocate(&allocator, world_size(threads));
  if (!made) return THRONG_NO_MEMORY;
  *made = (throng_world){.allocator = allocator,
                         .engine = tg_engine(chosen.isa),
                         .isa = chosen.isa,
                         .limits = limits_of(&chosen),
                         .seed = chosen.seed,
                         .logger = chosen.logger,
                         .profiler = chosen.profiler,
                         .scheduler = chosen.scheduler,
                         .threads = threads,
                         .symbol_arena.allocator = allocator};
  *world = made;
  return THRONG_OK;
}

void throng_world_destroy(throng_world *world) {
  if (!world || world->busy) return;
  throng_allocator allocator = world->allocator;
  if (world->journal.release) world->journal.release(world->journal.context);
  tg_pool_destroy(world->pool);
  for (uint32_t number = 1; number <= population_count(world); number++)
    throng_population_destroy(*population_at(world, number));
  Buffer *buffers[] = {&world->populations, &world->outputs, &world->output_data,
                       &world->sorting,     &world->births,  &world->routing};
  for (size_t i = 0; i < LENGTH(buffers); i++) tg_buffer_release(&allocator, buffers[i]);
  tg_arena_release(&world->symbol_arena);
  tg_release(&allocator, world, world_size(world->threads));
}

throng_isa throng_world_isa(const throng_world *world) {
  return world ? world->isa : THRONG_ISA_BEST;
}

throng_time throng_world_time(const throng_world *world) { return world ? world->now : 0; }

bool tg_prepare_pool(throng_world *world) {
  if (world->threads == 1 || world->scheduler.enqueue || world->pool) return true;
  world->pool = tg_pool_create(&world->allocator, world->threads);
  return world->pool != NULL;
}

void tg_on_all_threads(throng_world *world, throng_task task, void *argument) {
  const throng_scheduler *scheduler = &world->scheduler;
  (void)tg_prepare_pool(world); /* with none, this thread does it all */
  if (scheduler->enqueue)
    scheduler->finish(scheduler->context,
                      scheduler->enqueue(scheduler->context, task, argument, world->threads));
  else if (world->pool)
    tg_pool_run(world->pool, task, argument);
  else
    for (uint32_t i = 0; i < world->threads; i++) task(argument, i);
}

typedef struct {
  throng_world *world;
  const char *text;
} Interning;

static void intern(void *context) {
  const Interning *interning = context;
  throng_world *world = interning->world;
  PUSH(&world->symbol_arena, world->symbol_texts, NULL); /* first, as nothing may fail afterwards */
  world->symbol_texts.count--;
  throng_symbol symbol = remember_symbol(&world->symbol_arena, &world->symbols, interning->text);
  world->symbol_texts.items[world->symbol_texts.count++] = symbol_text(&world->symbols, symbol);
}

throng_status throng_intern(throng_world *world, const char *text, throng_symbol *symbol) {
  if (!world || !text) return THRONG_BAD_ARGUMENT;
  if (world->busy) return THRONG_BUSY;
  if (!throng_symbol_text(world, throng_symbol_of(text))) {
    journal(world, &(Command){COMMAND_INTERN, .data = text});
    if (!tg_try(&world->symbol_arena, NULL, intern, &(Interning){world, text}))
      return THRONG_NO_MEMORY;
  }
  if (symbol) *symbol = throng_symbol_of(text);
  return THRONG_OK;
}

const char *throng_symbol_text(const throng_world *world, throng_symbol symbol) {
  return world ? symbol_text(&world->symbols, symbol) : NULL;
}

const char *throng_nth_symbol(const throng_world *world, size_t index) {
  return world && index < world->symbol_texts.count ? world->symbol_texts.items[index] : NULL;
}
