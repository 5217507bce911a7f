#include "base/memory.h"

#include <string.h>

throng_status throng_bytes_append(throng_bytes *bytes, const void *data, size_t size) {
  throng_allocator allocator;
  if (!bytes || (size && !data) || !tg_choose_allocator(&bytes->allocator, &allocator))
    return THRONG_BAD_ARGUMENT;
  Buffer buffer = {bytes->data, bytes->size, bytes->capacity};
  uintptr_t offset = (uintptr_t)data - (uintptr_t)buffer.data;
  if (size == SIZE_MAX || !buffer_reserve(&allocator, &buffer, size + 1)) return THRONG_NO_MEMORY;
  if (offset < bytes->size) data = buffer.data + offset; /* its own bytes, which may have moved */
  if (size) memcpy(buffer_take(&buffer, size), data, size);
  buffer.data[buffer.size] = 0;
  *bytes = (throng_bytes){buffer.data, buffer.size, buffer.capacity, allocator};
  return THRONG_OK;
}

void throng_bytes_release(throng_bytes *bytes) {
  if (!bytes) return;
  tg_release(&bytes->allocator, bytes->data, bytes->capacity);
  *bytes = (throng_bytes){0};
}
