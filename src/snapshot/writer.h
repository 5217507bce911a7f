/* Writing the parts of a file, to memory or only into a hash. */
#ifndef THRONG_SNAPSHOT_WRITER_H
#define THRONG_SNAPSHOT_WRITER_H

#include "snapshot/attempt.h"
#include "snapshot/format.h"

typedef struct {
  Attempt attempt;
  Buffer bytes;
  void *hash; /* if given, the bytes drain into it */
  /* If given, the bytes about each agent drain into its own hash instead, without its handle. */
  uint64_t *digests;
} Writer;

/* The room lasts until the next write. */
uint8_t *tg_room(Writer *w, size_t size);
void tg_put(Writer *w, const void *bytes, size_t size);
void tg_put_text(Writer *w, const char *text);
void tg_put_entry(Writer *w, const Entry *given);

static inline void put_u8(Writer *w, uint8_t value) { tg_put(w, &value, sizeof value); }
static inline void put_u32(Writer *w, uint32_t value) { tg_put(w, &value, sizeof value); }
static inline void put_u64(Writer *w, uint64_t value) { tg_put(w, &value, sizeof value); }

void tg_begin_file(Writer *w, FileKind kind);
void tg_end_file(Writer *w);

/* Releases the writer. If all went well and `bytes` is given, that gets what was written. */
throng_status tg_close_writer(Writer *w, throng_bytes *bytes);

/* Gives all NaNs one pattern, and all true bools another, since platforms and hosts differ there.
 */
void tg_canonicalise(throng_type type, uint8_t *values, size_t count);

/* The agents of one population that are being saved. */
typedef struct {
  Writer *w;
  const throng_population *population;
  const Roster *roster;
  const uint32_t *slots; /* in order */
  uint32_t count;
  bool whole; /* it is part of a world */
} Saving;

static inline void digest(uint64_t *hash, uint64_t value) {
  *hash = scramble(scramble(*hash + 1) + value);
}

/* save_tracks.c */
void tg_save_tracks(const Saving *saving);

/* save_entries.c */
void tg_save_entries(const Saving *saving);

/* An entry with the event and fields of a payload. */
void tg_put_message(Writer *w, const throng_chart *chart, Entry entry, const uint8_t *payload);
void tg_put_envelope(Writer *w, const Roster *roster, uint32_t block, const uint8_t *envelope);

/* A pause may have pushed it past the end of the clock. Then it is never, as it will be on
 * resuming. */
static inline throng_time saved_time_left(const Roster *roster, uint32_t slot,
                                          throng_time deadline) {
  throng_time left = time_until(deadline, tg_time_of(roster, slot));
  return time_after(roster->blocks[slot / BLOCK_LANES].now, left) == INT64_MAX ? INT64_MAX : left;
}

#endif
