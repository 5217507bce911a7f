#include "snapshot/writer.h"

#include "snapshot/checksum.h"

enum { DRAIN_FROM = 64 << 10 };

uint8_t *tg_room(Writer *w, size_t size) {
  if (w->hash && w->bytes.size >= DRAIN_FROM) {
    tg_add_to_checksum(w->hash, w->bytes.data, w->bytes.size);
    w->bytes.size = 0;
  }
  need_memory(&w->attempt, buffer_reserve(&w->attempt.arena.allocator, &w->bytes, size + 1));
  return buffer_take(&w->bytes, size);
}

void tg_put(Writer *w, const void *bytes, size_t size) {
  if (size) memcpy(tg_room(w, size), bytes, size);
}

void tg_put_text(Writer *w, const char *text) { tg_put(w, text, strlen(text) + 1); }

void tg_put_entry(Writer *w, const Entry *given) {
  Entry entry = *given;
  if (w->digests) entry.agent = 0;
  uint8_t head[sizeof entry + sizeof(uint16_t)] = {entry.kind}, *next = head + 3;
  unsigned present = 0, bit = 0;
#define PUT_MEMBER(member) \
  memcpy(next, &entry.member, sizeof entry.member); \
  next += entry.member ? sizeof entry.member : 0; \
  present |= (unsigned)(entry.member != 0) << bit++;
  ENTRY_MEMBERS(PUT_MEMBER)
  memcpy(head + 1, &present, sizeof(uint16_t));
  tg_put(w, head, (size_t)(next - head));
  tg_put(w, entry.data, entry.size);
}

void tg_begin_file(Writer *w, FileKind kind) {
  tg_put(w, FILE_MAGIC, MAGIC_SIZE);
  put_u32(w, FORMAT_VERSION);
  put_u32(w, kind);
  put_u64(w, 0);
}

void tg_end_file(Writer *w) {
  uint64_t size = w->bytes.size + CHECKSUM_SIZE;
  memcpy(w->bytes.data + HEADER_SIZE - sizeof size, &size, sizeof size);
  put_u64(w, tg_checksum(w->bytes.data, w->bytes.size));
}

throng_status tg_close_writer(Writer *w, throng_bytes *bytes) {
  throng_bytes written = {w->bytes.data, w->bytes.size, w->bytes.capacity,
                          w->attempt.arena.allocator};
  if (bytes && !w->attempt.status)
    *bytes = written;
  else
    throng_bytes_release(&written);
  tg_arena_release(&w->attempt.arena);
  return w->attempt.status;
}

ALWAYS_INLINE void canonicalise_floats(uint8_t *values, size_t count, size_t size,
                                       uint64_t infinity, uint64_t nan) {
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    memcpy(&bits, values + i * size, size);
    if (RARELY((bits & low_bits(8 * size - 1)) > infinity)) memcpy(values + i * size, &nan, size);
  }
}

void tg_canonicalise(throng_type type, uint8_t *values, size_t count) {
  if (type == THRONG_F32) canonicalise_floats(values, count, sizeof(float), 0x7F800000, 0x7FC00000);
  if (type == THRONG_F64)
    canonicalise_floats(values, count, sizeof(double), UINT64_C(0x7FF) << 52,
                        UINT64_C(0xFFF) << 51);
  for (size_t i = 0; type == THRONG_BOOL && i < count; i++) values[i] = values[i] != 0;
}
