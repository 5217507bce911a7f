#include "disk.h"
#include "disk_system.h"

enum {
  ALIGNMENT = 2 * sizeof(void *) /* as malloc's */,
  SMALLEST_READ = 4096,
  MAX_STREAM_SIZE = 1 << 30
};

static bool grow(throng_bytes *bytes, size_t capacity) {
  const throng_allocator *allocator = &bytes->allocator;
  void *data = allocator->allocate(allocator->context, capacity, ALIGNMENT);
  if (!data) return false;
  if (bytes->data) {
    memcpy(data, bytes->data, bytes->size);
    allocator->release(allocator->context, bytes->data, bytes->capacity);
  }
  bytes->data = data;
  bytes->capacity = capacity;
  return true;
}

/* Grows as it reads, because a pipe cannot tell its size. */
static int read_stream(FILE *stream, size_t expected, size_t limit, throng_bytes *bytes) {
  for (size_t room = expected + SMALLEST_READ; bytes->size < limit; room = bytes->size) {
    if (room > limit - bytes->size) room = limit - bytes->size;
    if (!grow(bytes, bytes->size + room)) return ENOMEM;
    bytes->size += fread((char *)bytes->data + bytes->size, 1, room, stream);
    if (ferror(stream)) return errno;
    if (bytes->size < bytes->capacity) return 0;
  }
  return EFBIG;
}

int tg_read_whole(const char *path, size_t limit, throng_bytes *bytes) {
  FileFacts facts;
  int failure = tg_file_facts(path, &facts);
  if (failure) return failure;
  if (facts.kind == FOLDER) return EISDIR;
  if (facts.size >= limit) return EFBIG;
  /* A pipe or a device might never end. */
  if (facts.kind != PLAIN_FILE && limit > MAX_STREAM_SIZE) limit = MAX_STREAM_SIZE;
  FILE *stream = NULL;
  failure = tg_open_to_read(path, &stream);
  if (failure) return failure;
  failure = read_stream(stream, (size_t)facts.size, limit, bytes);
  (void)fclose(stream);
  return failure;
}
