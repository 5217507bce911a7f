#include "disk_system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <windows.h>

enum { MAX_UNITS = sizeof(Path) };

typedef struct {
  wchar_t text[MAX_UNITS];
} WidePath;

static int last_failure(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_DRIVE:
  case ERROR_BAD_NETPATH: return ENOENT;
  case ERROR_ACCESS_DENIED:
  case ERROR_WRITE_PROTECT: return EACCES;
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION: return EBUSY;
  case ERROR_DISK_FULL: return ENOSPC;
  case ERROR_NOT_ENOUGH_MEMORY: return ENOMEM;
  case ERROR_INVALID_NAME: return EINVAL;
  case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
  case ERROR_FILENAME_EXCED_RANGE:
  case ERROR_INSUFFICIENT_BUFFER: return ENAMETOOLONG;
  default: return EIO;
  }
}

static int widen(const char *path, WidePath *wide) {
  bool valid = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, MAX_UNITS);
  return valid ? 0 : last_failure();
}

/* It may be a folder, and others may go on using it. */
static int open_handle(const char *path, HANDLE *handle) {
  WidePath wide;
  int failure = widen(path, &wide);
  if (failure) return failure;
  *handle = CreateFileW(wide.text, FILE_READ_ATTRIBUTES,
                        FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                        FILE_FLAG_BACKUP_SEMANTICS, NULL);
  return *handle == INVALID_HANDLE_VALUE ? last_failure() : 0;
}

static int read_facts(HANDLE handle, FileFacts *facts) {
  *facts = (FileFacts){PIPE_OR_DEVICE};
  if (GetFileType(handle) != FILE_TYPE_DISK) return 0;
  BY_HANDLE_FILE_INFORMATION about;
  if (!GetFileInformationByHandle(handle, &about)) return last_failure();
  facts->kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FOLDER : PLAIN_FILE;
  facts->size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
  return 0;
}

int tg_file_facts(const char *path, FileFacts *facts) {
  HANDLE handle = NULL;
  int failure = open_handle(path, &handle);
  if (failure) return failure;
  failure = read_facts(handle, facts);
  CloseHandle(handle);
  return failure;
}

int tg_check_writable(const char *path) {
  enum { MAY_WRITE = 2 };
  WidePath wide;
  int failure = widen(path, &wide);
  return failure || _waccess(wide.text, MAY_WRITE) == 0 ? failure : errno;
}

static int read_path(HANDLE handle, Path *path) {
  WidePath wide;
  DWORD length = GetFinalPathNameByHandleW(handle, wide.text, MAX_UNITS, FILE_NAME_NORMALIZED);
  if (length >= MAX_UNITS) return ENAMETOOLONG;
  bool read = length && WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.text, -1,
                                            path->text, sizeof path->text, NULL, NULL);
  return read ? 0 : last_failure();
}

int tg_real_path(const char *path, Path *real) {
  HANDLE handle = NULL;
  int failure = open_handle(path, &handle);
  if (failure) return failure;
  failure = read_path(handle, real);
  CloseHandle(handle);
  return failure;
}

int tg_follow_links(const char *path, Path *target) {
  return tg_real_path(path, target) == 0 ? 0 : end_path_with(target, 0, path);
}

/* Not every C runtime's fopen has the mode "x". */
static int open_stream(const char *path, int flags, const char *mode, FILE **file) {
  WidePath wide;
  int failure = widen(path, &wide);
  if (failure) return failure;
  int descriptor = _wopen(wide.text, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return errno;
  *file = _fdopen(descriptor, mode);
  if (*file) return 0;
  _close(descriptor);
  return EMFILE;
}

int tg_open_to_read(const char *path, FILE **file) {
  return open_stream(path, _O_RDONLY, "rb", file);
}

int tg_create_file(const char *path, FILE **file) {
  return open_stream(path, _O_WRONLY | _O_CREAT | _O_EXCL, "wb", file);
}

/* Here a new file takes the permissions of its folder. */
int tg_copy_permissions(const char *path, FILE *file) {
  (void)path, (void)file;
  return 0;
}

int tg_flush_to_disk(FILE *file) { return _commit(_fileno(file)) == 0 ? 0 : errno; }

int tg_move_over(const char *from, const char *to) {
  WidePath wide_from, wide_to;
  int failure = widen(from, &wide_from);
  if (!failure) failure = widen(to, &wide_to);
  if (failure) return failure;
  DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  return MoveFileExW(wide_from.text, wide_to.text, flags) ? 0 : last_failure();
}

void tg_remove_file(const char *path) {
  WidePath wide;
  if (!widen(path, &wide)) DeleteFileW(wide.text);
}

unsigned long tg_process_id(void) { return GetCurrentProcessId(); }

#endif
