#include "inspect/sockets.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static int option_of(int file, int name) {
  int value = 0;
  return getsockopt(file, SOL_SOCKET, name, &value, &(socklen_t){sizeof value}) ? -1 : value;
}

static bool is_stream_at(int file, uint16_t port) {
  struct sockaddr_in own = {0};
  return !getsockname(file, (struct sockaddr *)&own, &(socklen_t){sizeof own}) &&
         own.sin_family == AF_INET && own.sin_port == htons(port) &&
         own.sin_addr.s_addr == htonl(INADDR_LOOPBACK) && option_of(file, SO_TYPE) == SOCK_STREAM;
}

static void visit_sockets(uint16_t port, void (*visit)(int file)) {
  DIR *files = port ? opendir("/dev/fd") : NULL;
  if (!files) return;
  for (const struct dirent *entry; (entry = readdir(files));) {
    int file = (int)strtol(entry->d_name, NULL, 10);
    if (is_stream_at(file, port)) visit(file);
  }
  closedir(files);
}

static void end_reading(int file) { shutdown(file, SHUT_RD); }

/* The server's own listener is closed by now, so another belongs to somebody else. */
static void close_connection(int file) {
  if (option_of(file, SO_ACCEPTCONN) == 0) close(file);
}

void tg_end_reading(uint16_t port) { visit_sockets(port, end_reading); }
void tg_close_stranded_sockets(uint16_t port) { visit_sockets(port, close_connection); }
