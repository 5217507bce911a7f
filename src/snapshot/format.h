/* The numbers in snapshot files, which never change. docs/snapshot-format.md has the layout. */
#ifndef THRONG_SNAPSHOT_FORMAT_H
#define THRONG_SNAPSHOT_FORMAT_H

#include "step/roster.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "values are copied to and from files as they lie in memory"
#endif

#define FILE_MAGIC "\x89THRONG\n"
enum { MAGIC_SIZE = 8, FORMAT_VERSION = 1, HEADER_SIZE = 24, CHECKSUM_SIZE = 8 };

typedef enum { OF_WORLD = 1, OF_AGENTS = 2, OF_RUN = 3 } FileKind;

/* A track is one value for each agent. */
typedef enum {
  TRACK_HANDLE = 1,
  TRACK_STATUS = 2,
  TRACK_STATE = 3,
  TRACK_COLUMN = 4,
  TRACK_SHARED = 5,
  TRACK_HELD = 6,
  TRACK_SAVED = 7,
  TRACK_HISTORY = 8,
  TRACK_TIMER = 9,
  TRACK_STREAM = 10,
  TRACK_PREVIOUS = 11,
  TRACK_STAMP = 12,
  TRACK_KEY = 13,
  TRACK_KINDS
} TrackKind;

enum { STATUS_NEW = 1, STATUS_STOPPED = 2, STATUS_PAUSED = 4 };

typedef struct {
  TrackKind kind;
  throng_type type; /* of a column */
  uint32_t size;
  uint64_t about; /* a state, a number or a signature, as its kind has it */
  const char *name;
  const uint8_t *values;
} Track;

/* An entry is something that only some agents have, or one call of a recording. */
typedef enum {
  ENTRY_END = 0,
  ENTRY_MAIL = 1,
  ENTRY_TIMED = 2,
  ENTRY_DELAYED = 3,
  ENTRY_DEFERRED = 4,
  ENTRY_TIE = 5,
  ENTRY_REQUEST = 6,
  ENTRY_DISABLED = 7,
  ENTRY_RECORD = 8,
  CALL_RESTORE = 32,
  CALL_STEP = 33,
  CALL_SPAWN = 34,
  CALL_DESPAWN = 35,
  CALL_REQUEST = 36,
  CALL_PAUSE = 37,
  CALL_DISABLE = 38,
  CALL_SET_TIME_LEFT = 39,
  CALL_SCALE_TIME_LEFT = 40,
  CALL_TRACE = 41,
  CALL_DISPATCH = 42,
  CALL_TIE = 43,
  CALL_STEP_EVERY = 44,
  CALL_INTERN = 45,
  CALL_IMPORT = 46,
  CALL_INPUT = 47,
  CALL_GIVE_KEYS = 48,
  CALL_EVICT = 49
} EntryKind;

typedef struct {
  uint8_t kind, detail;
  uint32_t event, state, target;
  throng_agent agent, origin;
  throng_time time;
  throng_symbol name;
  uint64_t other, id;
  uint64_t size;
  const uint8_t *data;
} Entry;

/* In a file, an entry has a bit for each of these that is not 0, and then those. */
/* clang-format off */
#define ENTRY_MEMBERS(MEMBER) \
  MEMBER(detail) MEMBER(agent) MEMBER(event) MEMBER(name) MEMBER(origin) MEMBER(state) \
  MEMBER(target) MEMBER(time) MEMBER(other) MEMBER(id) MEMBER(size)
/* clang-format on */

/* A record's detail is its kind of output, under its errand. */
enum { ERRAND_SHIFT = 4 };

/* These are declared elsewhere, and reach files as they are. */
#define PINNED(condition) _Static_assert(condition, "files hold these numbers")
PINNED(THRONG_BOOL == 1 && THRONG_I32 == 2 && THRONG_U32 == 3 && THRONG_F32 == 4 &&
       THRONG_F64 == 5 && THRONG_SYMBOL == 6 && THRONG_AGENT == 7 && sizeof(bool) == 1);
PINNED(THRONG_STATE == 0 && THRONG_PARALLEL == 1 && THRONG_FINAL == 2 &&
       THRONG_SHALLOW_HISTORY == 3 && THRONG_DEEP_HISTORY == 4);
PINNED(THRONG_OUTPUT_MESSAGE == 0 && THRONG_OUTPUT_LOG == 1 && THRONG_OUTPUT_STOPPED == 3 &&
       THRONG_OUTPUT_SPAWNED == 4 && THRONG_OUTPUT_RELEASED == 5);
PINNED(FOR_HOST == 0 && FOR_AGENT == 1 && ADDRESSED == 2 && TO_SPAWN == 3 && TO_DESPAWN == 4);
PINNED(TO_SELF == 1 && TO_HOST == 2 && TO_AGENT == 3);
PINNED(GENERATION_BITS == 24 && SLOT_BITS == 28 && NOT_RUNNING + 1 == 0);
PINNED(sizeof(throng_run) == 8 && offsetof(throng_run, count) == 4);

#endif
