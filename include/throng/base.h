/* Statuses, ids, value types and the allocator: what every other header uses. */
#ifndef THRONG_BASE_H
#define THRONG_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define THRONG_VERSION "0.1.0"

#ifdef __cplusplus
#define THRONG_LINKAGE extern "C"
#else
#define THRONG_LINKAGE extern
#endif

#if defined(_WIN32) && defined(THRONG_EXPORTING) /* only the build of the DLL defines it */
#define THRONG_API THRONG_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define THRONG_API THRONG_LINKAGE __attribute__((visibility("default")))
#else
#define THRONG_API THRONG_LINKAGE
#endif

/* A call that fails changes nothing, unless it ran agents and met a lack of memory. One that
   returns a count returns a status in its place. */
typedef enum throng_status {
  THRONG_OK = 0,
  THRONG_BAD_ARGUMENT = -1, /* a null pointer, a wrong size or a value out of range */
  THRONG_BAD_ID = -2,       /* no such state, event, column or field in the chart */
  THRONG_BAD_AGENT = -3,    /* a handle or slot that this population never had */
  THRONG_DESPAWNED = -4,    /* the handle of an agent that is gone */
  THRONG_BAD_CHART = -5,    /* the builder holds the errors */
  THRONG_NO_MEMORY = -6,
  THRONG_LIMIT = -7,         /* too many agents or populations, or the end of the clock */
  THRONG_NOT_ENABLED = -8,   /* it needs a feature that the population was not made with */
  THRONG_BUSY = -9,          /* not allowed during a step, or in this callback */
  THRONG_INACTIVE = -10,     /* a state or timer is not active, or the agent is paused or stopped */
  THRONG_BAD_SNAPSHOT = -11, /* damaged, foreign, or not of this world */
  THRONG_BAD_FILE = -12,     /* it cannot be read or written */
  THRONG_DIVERGED = -13      /* a replay did not end as its recording did */
} throng_status;

THRONG_API const char *throng_status_text(throng_status status);

typedef struct throng_chart throng_chart;
typedef struct throng_world throng_world;
typedef struct throng_population throng_population;

/* Ids within one chart. They count from 1, and 0 means none. */
typedef uint32_t throng_state;
typedef uint32_t throng_transition;
typedef uint32_t throng_event;
typedef uint32_t throng_column;
typedef uint32_t throng_field;

/* A handle that stays unique after the agent's slot is reused. 0 means none. */
typedef uint64_t throng_agent;

/* A string as a value: a hash of its text, the same in every chart and process. 0 is "". */
typedef uint64_t throng_symbol;

THRONG_API throng_symbol throng_symbol_of(const char *text);

/* Microseconds. */
typedef int64_t throng_time;

#define THRONG_MILLISECOND ((throng_time)1000)
#define THRONG_SECOND ((throng_time)1000000)

/* Reads a decimal, an optional space, then us, ms or s. Rounds to the nearest microsecond. */
THRONG_API throng_status throng_parse_duration(const char *text, throng_time *duration);

typedef enum throng_type {
  THRONG_INFERRED, /* only in a descriptor: take the type from how the chart uses the value */
  THRONG_BOOL,     /* bool */
  THRONG_I32,      /* int32_t */
  THRONG_U32,      /* uint32_t */
  THRONG_F32,      /* float */
  THRONG_F64,      /* double */
  THRONG_SYMBOL,   /* throng_symbol */
  THRONG_AGENT,    /* throng_agent */
  THRONG_VEC2,     /* an f32 for each component, named NAME.x, NAME.y and NAME.z */
  THRONG_VEC3
} throng_type;

enum { THRONG_MAX_PAYLOAD = 256 }; /* the bytes of an event's fields */

/* The name that a chart file uses, such as "f32". Null past the last type. */
THRONG_API const char *throng_type_name(throng_type type);
THRONG_API size_t throng_type_size(throng_type type);

typedef struct throng_number_text {
  char text[32];
} throng_number_text;

/* The shortest text that reads back as the same value of that type, as a log shows it. */
THRONG_API throng_number_text throng_format_number(double value, throng_type type);

/* Reads a bool, a number or a vector, such as true, -2.5, NaN or 1,2, into throng_type_size bytes.
   What does not fit the type is a bad argument. */
THRONG_API throng_status throng_parse_value(const char *text, throng_type type, void *value);

/* What a type takes, in words, for the error message when that fails. */
THRONG_API const char *throng_type_hint(throng_type type);

/* All zero means the C library's. `allocate` returns null on failure. Jobs and senders call these
 * from their own threads. */
typedef struct throng_allocator {
  void *(*allocate)(void *context, size_t size, size_t alignment);
  void (*release)(void *context, void *memory, size_t size);
  void *context;
} throng_allocator;

/* Memory that the caller owns. All zero is empty, and grows with the C library's allocator. */
typedef struct throng_bytes {
  void *data;
  size_t size, capacity;
  throng_allocator allocator;
} throng_bytes;

/* A zero byte follows what it appends, so text can be used as a string. */
THRONG_API throng_status throng_bytes_append(throng_bytes *bytes, const void *data, size_t size);
THRONG_API void throng_bytes_release(throng_bytes *bytes);

/* Finds what a mistyped name most likely meant: start from {.name = typed}, offer each valid name,
   then read `best`, which is null if none was close. */
typedef struct throng_suggestion {
  const char *name;
  const char *best;
  size_t distance;
} throng_suggestion;

THRONG_API void throng_suggest(throng_suggestion *suggestion, const char *candidate);

#endif
