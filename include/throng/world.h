/* A world holds populations that share a clock and can send each other messages.
   One thread at a time may use a world and its populations, apart from what jobs.h allows. */
#ifndef THRONG_WORLD_H
#define THRONG_WORLD_H

#include <throng/base.h>
#include <throng/builder.h>
#include <throng/hooks.h>
#include <throng/jobs.h>
#include <throng/outputs.h>

typedef enum throng_isa {
  THRONG_ISA_BEST, /* the best that the CPU has, capped by the environment variable THRONG_ISA */
  THRONG_ISA_SCALAR,
  THRONG_ISA_NEON,
  THRONG_ISA_AVX2,
  THRONG_ISA_AVX512
} throng_isa;

/* "best", "scalar", "neon", "avx2" or "avx512". Null past the last one. */
THRONG_API const char *throng_isa_name(throng_isa isa);
THRONG_API bool throng_isa_available(throng_isa isa);

/* Gets each output that has text, at the end of the step and on the thread that ends it. */
typedef struct throng_logger {
  void (*log)(void *context, const throng_output *output);
  void *context;
} throng_logger;

/* The parts of sending and stepping. They do not nest, and all but the last come once for each
 * block or task, on its thread. */
typedef enum throng_zone {
  THRONG_ZONE_ROUTE,  /* of a batch of messages */
  THRONG_ZONE_SETTLE, /* starting agents, eventless guards and requests */
  THRONG_ZONE_MESSAGES,
  THRONG_ZONE_TIMERS,
  THRONG_ZONE_UPDATE,
  THRONG_ZONE_FINISH /* outputs, messages between agents, spawns and despawns */
} throng_zone;

/* Null past the last zone. */
THRONG_API const char *throng_zone_name(throng_zone zone);

typedef struct throng_profiler {
  void (*begin)(void *context, throng_zone zone);
  void (*end)(void *context, throng_zone zone);
  void *context;
} throng_profiler;

enum { THRONG_MAX_THREADS = 256 };

typedef struct throng_world_desc {
  throng_allocator allocator;
  throng_isa isa;           /* one that is not available is a bad argument */
  uint32_t microstep_limit; /* for one message or instant, before an agent is stopped; 0 is 1,000 */
  uint32_t timer_limit;     /* how often one agent's timers may fire in a step; 0 is 1,000,000 */
  uint32_t queue_limit;     /* each of one agent's delayed, deferred and raised; 0 is 10,000 */
  uint32_t backlog_limit;   /* of those, or of outputs, for each 16,384 slots; 0 is 1,000,000 */
  uint64_t seed;            /* of random() and of weighted choices */
  /* How many work at once, the caller included; 0 is 1. With no scheduler, the world starts the
     rest when a step or batch first needs them. A host that only runs jobs itself gets none
     started. */
  uint32_t threads;
  throng_scheduler scheduler;
  throng_logger logger;
  throng_profiler profiler;
} throng_world_desc;

/* `desc` may be null. An unknown name in THRONG_ISA is a bad argument too. */
THRONG_API throng_status throng_world_create(const throng_world_desc *desc, throng_world **world);

/* Destroys its populations too. No exit action runs. */
THRONG_API void throng_world_destroy(throng_world *world);

THRONG_API throng_isa throng_world_isa(const throng_world *world);
THRONG_API throng_time throng_world_time(const throng_world *world);

/* Starts new agents, settles all, delivers their messages, then advances the clock by `dt` and
   fires the timers that fall due, and runs update behaviours. THRONG_NO_MEMORY means that the step
   ran, but messages wait for a later one, agents were stopped, or logs are missing. */
THRONG_API throng_status throng_step(throng_world *world, throng_time dt);

/* Like throng_symbol_of, and the world remembers the text, which logs, `eventexpr` and `delayexpr`
   need. The strings of its charts are known already. */
THRONG_API throng_status throng_intern(throng_world *world, const char *text,
                                       throng_symbol *symbol);

/* Null if the world has never seen the text. It lasts as long as the world. */
THRONG_API const char *throng_symbol_text(const throng_world *world, throng_symbol symbol);

/* The texts in the order that the world learned them. Null past the last. */
THRONG_API const char *throng_nth_symbol(const throng_world *world, size_t index);

/* Each costs memory and time, so it is off unless asked for. */
typedef enum throng_feature {
  THRONG_WITH_CHANGES = 1 << 0,       /* throng_entered, throng_exited, throng_changed */
  THRONG_WITH_PREVIOUS = 1 << 1,      /* throng_previous_state */
  THRONG_WITH_TIME_IN_STATE = 1 << 2, /* throng_time_in_state */
  THRONG_WITH_TIMER_CONTROL = 1 << 3, /* throng_set_time_left, throng_scale_time_left */
  THRONG_WITH_PAUSE = 1 << 4,         /* throng_pause */
  THRONG_WITH_DISABLE = 1 << 5,       /* throng_disable */
  THRONG_WITH_REQUESTS = 1 << 6,      /* throng_request */
  THRONG_WITH_SCOPES = 1 << 7,        /* a message's scope */
  THRONG_WITH_TIES = 1 << 8,          /* throng_tie_agent, throng_tie_id */
  THRONG_WITH_KEYS = 1 << 9,          /* throng_give_keys */
  THRONG_WITH_EVERYTHING = (1 << 10) - 1
} throng_feature;

/* A column that lives in the host's memory, with `stride` bytes from one slot to the next. A vector
   is adjacent floats. Spawning leaves the values as they are. */
typedef struct throng_array {
  throng_column column;
  void *first;
  size_t stride;
} throng_array;

typedef struct throng_population_desc {
  const throng_chart *chart;
  /* Columns do not move until there are more slots than this. With arrays, it is their length, and
     spawning past it gives THRONG_LIMIT. */
  uint32_t capacity;
  uint32_t features;       /* throng_feature flags */
  uint32_t change_readers; /* how many read the change sets, each at its own pace; 0 is 1 */
  const throng_hook *hooks;
  size_t hook_count;
  const throng_array *arrays;
  size_t array_count;
  throng_error *error; /* if given, it names the cause of a failure, such as an unbound name */
} throng_population_desc;

THRONG_API throng_status throng_population_create(throng_world *world,
                                                  const throng_population_desc *desc,
                                                  throng_population **population);

/* Room for a population to work in with no allocation. All but `agents` are taken to be spread
 * evenly over those. */
typedef struct throng_capacity {
  uint32_t agents;
  size_t messages; /* that wait for one step */
  size_t letters;  /* delayed sends, deferred or raised events, and ties */
  size_t outputs;  /* of one step, messages to other agents included */
} throng_capacity;

THRONG_API throng_status throng_reserve(throng_population *population,
                                        const throng_capacity *capacity);

/* After the host has moved or grown its arrays: the same columns, in the same order and with the
   same strides, and their new length. */
THRONG_API throng_status throng_move_arrays(throng_population *population,
                                            const throng_array *arrays, uint32_t capacity);

/* Steps the population only in every nth step of the world, by all the time since its last one. */
THRONG_API throng_status throng_step_every(throng_population *population, uint32_t steps);

/* No exit action runs: despawn the agents first for that. */
THRONG_API void throng_population_destroy(throng_population *population);

THRONG_API const throng_chart *throng_population_chart(const throng_population *population);

/* In the order that they were made: null gives the first, and the last gives null. */
THRONG_API throng_population *throng_next_population(const throng_world *world,
                                                     const throng_population *after);

/* Running totals of the messages that the host or other agents sent. */
typedef struct throng_stats {
  uint64_t handled;       /* a transition took it, or a state deferred it */
  uint64_t unmatched;     /* dropped, since no transition took it */
  uint64_t undeliverable; /* dropped, since its agent was despawned or stopped */
} throng_stats;

THRONG_API throng_stats throng_population_stats(const throng_population *population);

#endif
