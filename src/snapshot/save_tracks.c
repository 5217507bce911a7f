/* What every agent has. A value that means nothing at present is saved as 0, so that equal worlds
   give equal bytes however they came about. */
#include "lanes/sizes.h"
#include "snapshot/writer.h"

enum { CHUNK = 4096 };

typedef struct Source Source;
typedef uint64_t (*Getter)(const Roster *roster, const Source *source, uint32_t slot);

/* Where the values of a track come from. */
struct Source {
  Track track;
  Getter value; /* null copies the store */
  uint32_t store, region;
  const State *history;
  const Upkeep *upkeep;
};

static uint64_t stored(const Roster *roster, uint32_t store, uint32_t slot) {
  uint64_t value = 0;
  WITH_SIZE(roster->plan->stores.items[store].size,
            memcpy(&value, value_at(roster, store, slot), MIN(SIZE, sizeof value)))
  return value;
}

ALWAYS_INLINE uint64_t handle(const Roster *roster, const Source *source, uint32_t slot) {
  (void)source;
  return agent_in(roster, slot);
}

ALWAYS_INLINE uint64_t status(const Roster *roster, const Source *source, uint32_t slot) {
  (void)source;
  const Block *block = &roster->blocks[slot / BLOCK_LANES];
  if (!block->fresh_count && !block->deaf_count) return 0;
  uint32_t lane = slot % BLOCK_LANES,
           deaf = has_bit(block->paused, lane) ? STATUS_PAUSED : STATUS_STOPPED;
  return (has_bit(block->fresh, lane) ? STATUS_NEW : 0) | (has_bit(block->deaf, lane) ? deaf : 0);
}

/* For any store of a region's ids. */
ALWAYS_INLINE uint64_t state(const Roster *roster, const Source *source, uint32_t slot) {
  bool wide = roster->plan->stores.items[source->store].size > 1;
  return roster->chart->regions.items[source->region]
      .states.items[read_id(roster->stores[source->store], wide, slot)];
}

static uint64_t local(const Roster *roster, const Source *source, uint32_t slot) {
  return is_active(roster, (throng_state)source->track.about, slot)
             ? stored(roster, source->store, slot)
             : 0;
}

static uint64_t held(const Roster *roster, const Source *source, uint32_t slot) {
  const Upkeep *upkeep = source->upkeep;
  for (uint32_t i = 0; i < upkeep->holders.count; i++)
    if (is_active(roster, upkeep->holders.items[i].state, slot) !=
        upkeep->holders.items[i].while_inactive)
      return is_active(roster, ROOT, slot);
  return false;
}

static uint64_t saved(const Roster *roster, const Source *source, uint32_t slot) {
  return held(roster, source, slot) ? stored(roster, source->store, slot) : 0;
}

/* A shallow history means only the child that holds its record. */
static uint64_t recorded(const Roster *roster, const Source *source, uint32_t slot) {
  const throng_chart *chart = roster->chart;
  const State *parent = parent_of(chart, source->history),
              *leaf = &chart->states[state(roster, source, slot)];
  if (!stored(roster, source->history->record, slot)) return 0;
  if (source->history->about.kind == THRONG_SHALLOW_HISTORY) {
    while (leaf != parent && parent_of(chart, leaf) != parent) leaf = parent_of(chart, leaf);
    return (uint64_t)(leaf - chart->states);
  }
  for (uint32_t region = source->region; region != parent->region;) {
    const State *parallel = parent_of(chart, &chart->states[chart->regions.items[region].top]);
    region = parallel->region;
    uint32_t store = region == parent->region ? source->history->record
                                              : deep_record(parent, source->history, region);
    if (stored(roster, store, slot) != parallel->id) return 0;
  }
  return (uint64_t)(leaf - chart->states);
}

static uint64_t time_left(const Roster *roster, const Source *source, uint32_t slot) {
  return (uint64_t)saved_time_left(roster, slot,
                                   tg_deadline_of(roster, (uint32_t)source->track.about - 1, slot));
}

static uint64_t time_in_state(const Roster *roster, const Source *source, uint32_t slot) {
  if (roster->plan->extra.stamp_of[leaf_at(roster, source->region, slot)] < source->store) return 0;
  return (uint64_t)time_since((throng_time)stored(roster, source->store, slot),
                              tg_time_of(roster, slot));
}

typedef struct {
  const uint32_t *slots;
  size_t count;
  uint8_t *out;
} Chunk;

ALWAYS_INLINE void get_each(const Roster *roster, const Source *source, Getter value, Chunk chunk,
                            uint8_t *restrict out, size_t size) {
  for (size_t i = 0; i < chunk.count; i++) {
    uint64_t bits = value(roster, source, chunk.slots[i]);
    memcpy(out + i * size, &bits, MIN(size, sizeof bits));
  }
}

ALWAYS_INLINE void copy_each(const Roster *roster, uint32_t store, Chunk chunk, size_t size) {
  const uint8_t *values = roster->stores[store];
  size_t stride = roster->plan->stores.items[store].stride, first = *chunk.slots;
  if (stride == size && chunk.slots[chunk.count - 1] - first == chunk.count - 1)
    memcpy(chunk.out, values + first * size, chunk.count * size);
  else
    for (size_t i = 0; i < chunk.count; i++)
      memcpy(chunk.out + i * size, values + chunk.slots[i] * stride, size);
}

/* The tracks that every chart has get loops of their own. */
static void fill(const Roster *roster, const Source *source, Chunk chunk) {
  if (source->value == handle)
    get_each(roster, source, handle, chunk, chunk.out, sizeof(throng_agent));
  else if (source->value == status)
    get_each(roster, source, status, chunk, chunk.out, 1);
  else if (source->value == state)
    get_each(roster, source, state, chunk, chunk.out, sizeof(uint16_t));
  else if (source->value)
    WITH_SIZE(source->track.size, get_each(roster, source, source->value, chunk, chunk.out, SIZE))
  else
    WITH_SIZE(source->track.size, copy_each(roster, source->store, chunk, SIZE))
}

static void digest_chunk(const Saving *saving, const Track *track, size_t first, size_t count,
                         const uint8_t *values) {
  size_t stride = track->kind == TRACK_SHARED ? 0 : track->size;
  for (size_t i = 0; i < count; i++) {
    uint64_t value = 0;
    WITH_SIZE(track->size, memcpy(&value, values + i * stride, MIN(SIZE, sizeof value)))
    digest(&saving->w->digests[first + i], value);
  }
  saving->w->bytes.size = 0;
}

static void save(const Saving *saving, Source source) {
  const Track *track = &source.track;
  Writer *w = saving->w;
  tg_put(w, (uint8_t[]){(uint8_t)track->kind, (uint8_t)track->type, (uint8_t)track->size}, 3);
  put_u64(w, track->about);
  tg_put_text(w, track->name ? track->name : "");
  bool shared = track->kind == TRACK_SHARED;
  const uint32_t first_slot = 0, *slots = shared ? &first_slot : saving->slots;
  for (size_t done = 0, total = shared ? 1 : saving->count; done < total; done += CHUNK) {
    size_t count = MIN(total - done, CHUNK);
    uint8_t *out = tg_room(w, count * track->size);
    fill(saving->roster, &source, (Chunk){slots + done, count, out});
    tg_canonicalise(track->type, out, count);
    if (w->digests) digest_chunk(saving, track, done, shared ? saving->count : count, out);
  }
}

static void save_column(const Saving *saving, throng_column id) {
  const throng_column_info *column = &saving->roster->chart->columns[id];
  const Upkeep *upkeep = &saving->roster->chart->upkeep[id];
  if (dimensions_of(column->type)) return;
  Track track = {column->shared ? TRACK_SHARED : TRACK_COLUMN, column->type,
                 (uint32_t)throng_type_size(column->type), column->local_to, column->name};
  save(saving, (Source){track, column->local_to ? local : NULL, id});
  if (!upkeep->saved) return;
  save(saving, (Source){{TRACK_HELD, THRONG_BOOL, 1, upkeep->signature, column->name},
                        held,
                        .upkeep = upkeep});
  save(saving, (Source){{TRACK_SAVED, track.type, track.size, 0, column->name},
                        saved,
                        upkeep->saved,
                        .upkeep = upkeep});
}

static void save_history(const Saving *saving, throng_state id) {
  const State *history = &saving->roster->chart->states[id],
              *parent = parent_of(saving->roster->chart, history);
  Track track = {TRACK_HISTORY, .size = sizeof(uint16_t), .about = id, .name = history->about.name};
  save(saving, (Source){track, recorded, history->record, parent->region, history});
  if (history->about.kind != THRONG_DEEP_HISTORY) return;
  for (uint32_t region = parent->regions_begin; region < parent->regions_end; region++)
    save(saving, (Source){track, recorded, deep_record(parent, history, region), region, history});
}

static void save_region_features(const Saving *saving, uint32_t index) {
  const FeatureStores *extra = &saving->roster->plan->extra;
  const Ids *states = &saving->roster->chart->regions.items[index].states;
  if (extra->previous)
    save(saving,
         (Source){
             {TRACK_PREVIOUS, .size = sizeof(uint16_t)}, state, extra->previous + index, index});
  uint32_t last = 0;
  for (uint32_t id = 1; extra->stamp_of && id < states->count; id++) {
    uint32_t store = extra->stamp_of[states->items[id]];
    if (store <= last) continue;
    save(saving,
         (Source){{TRACK_STAMP, .size = sizeof(throng_time), .about = store - extra->stamps + 1},
                  time_in_state,
                  store,
                  index});
    last = store;
  }
}

static uint64_t identity(const Roster *roster, const Source *source, uint32_t slot) {
  (void)source;
  return identity_in(roster, slot);
}

static void save_keys(const Saving *saving) {
  uint32_t store = saving->roster->plan->extra.keys, keyless = 0;
  while (store && keyless < saving->count && !key_in(saving->roster, saving->slots[keyless]))
    keyless++;
  if (store && keyless < saving->count)
    save(saving, (Source){{TRACK_KEY, .size = sizeof(throng_agent)}, NULL, store});
}

void tg_save_tracks(const Saving *saving) {
  const throng_chart *chart = saving->roster->chart;
  bool digests = saving->w->digests;
  save(saving,
       (Source){{TRACK_HANDLE, THRONG_AGENT, sizeof(throng_agent)}, digests ? identity : handle});
  save(saving, (Source){{TRACK_STATUS, .size = 1}, status});
  for (uint32_t i = 0; i < chart->regions.count; i++)
    save(
        saving,
        (Source){{TRACK_STATE, .size = sizeof(uint16_t)}, state, chart->regions.items[i].store, i});
  for (throng_column id = 1; id <= chart->about.columns; id++) save_column(saving, id);
  for (throng_state id = 1; id <= chart->about.states; id++)
    if (is_history(&chart->states[id])) save_history(saving, id);
  for (uint32_t slot = 0; slot < chart->states[ROOT].end_slot; slot++)
    save(saving,
         (Source){{TRACK_TIMER, .size = sizeof(throng_time), .about = slot + 1}, time_left});
  if (chart->stream_store)
    save(saving, (Source){{TRACK_STREAM, .size = sizeof(uint64_t)}, NULL, chart->stream_store});
  for (uint32_t i = 0; i < chart->regions.count; i++) save_region_features(saving, i);
  if (!digests) save_keys(saving);
  put_u8(saving->w, 0);
}
