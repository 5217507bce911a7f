/* Snapshots and other bytes, to and from files. */
#include "disk.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static throng_status explain(throng_error *error, throng_status status, const char *path,
                             const char *attempt, const char *cause) {
  char text[sizeof error->text];
  (void)snprintf(text, sizeof text, "%s%s", attempt, cause);
  throng_set_error(error, status == THRONG_NO_MEMORY ? THRONG_PROBLEM_MEMORY : THRONG_PROBLEM_FILE,
                   (throng_location){path}, text);
  return status;
}

static throng_status refuse(throng_error *error, throng_status status, const char *path) {
  return explain(error, status, path, "", path ? throng_status_text(status) : "the path is null");
}

static throng_status conclude(throng_error *error, int failure, const char *path,
                              const char *attempt) {
  if (error) *error = (throng_error){0};
  if (!failure) return THRONG_OK;
  return explain(error, failure == ENOMEM ? THRONG_NO_MEMORY : THRONG_BAD_FILE, path, attempt,
                 failure == NOT_A_PLAIN_FILE ? "it is not a plain file" : strerror(failure));
}

throng_status throng_write_file(const char *path, const void *data, size_t size,
                                throng_error *error) {
  if (!path || (size && !data)) return refuse(error, THRONG_BAD_ARGUMENT, path);
  return conclude(error, tg_replace_whole(path, data, size), path, "cannot write the file: ");
}

static void *plain_allocate(void *context, size_t size, size_t alignment) {
  (void)context, (void)alignment;
  return malloc(size);
}

static void plain_release(void *context, void *memory, size_t size) {
  (void)context, (void)size;
  free(memory);
}

throng_status throng_read_file(const char *path, const throng_allocator *allocator,
                               throng_bytes *bytes, throng_error *error) {
  throng_bytes read = {.allocator = {plain_allocate, plain_release}};
  if (allocator && (allocator->allocate || allocator->release)) read.allocator = *allocator;
  if (!path || !bytes || !read.allocator.allocate || !read.allocator.release)
    return refuse(error, THRONG_BAD_ARGUMENT, path);
  int failure = tg_read_whole(path, SIZE_MAX / 2, &read);
  if (failure)
    throng_bytes_release(&read);
  else
    *bytes = read;
  return conclude(error, failure, path, "cannot read the file: ");
}

throng_status throng_save_file(const throng_world *world, const char *path, throng_error *error) {
  throng_bytes snapshot = {0};
  throng_status status = throng_save(world, &snapshot);
  if (status) return refuse(error, status, path);
  status = throng_write_file(path, snapshot.data, snapshot.size, error);
  throng_bytes_release(&snapshot);
  return status;
}

static void name_file(throng_error *error, const char *path) {
  throng_set_error(error, error->problem, (throng_location){path}, throng_error_cause(error));
}

throng_status throng_restore_file(throng_world *world, const char *path, throng_report *report) {
  throng_report own;
  if (!report) report = &own;
  *report = (throng_report){0};
  throng_bytes snapshot = {0};
  throng_status status = throng_read_file(path, NULL, &snapshot, &report->error);
  if (status) return status;
  status = throng_restore(world, snapshot.data, snapshot.size, report);
  if (status) name_file(&report->error, path);
  throng_bytes_release(&snapshot);
  return status;
}
