#include "inspect/stranded.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static int option_of(int file, int name) {
  int value = 0;
  return getsockopt(file, SOL_SOCKET, name, &value, &(socklen_t){sizeof value}) ? -1 : value;
}

/* A datagram socket or a new listener of the host may have the same number for its port. */
static bool is_connection_at(int file, uint16_t port) {
  struct sockaddr_in own = {0};
  return !getsockname(file, (struct sockaddr *)&own, &(socklen_t){sizeof own}) &&
         own.sin_family == AF_INET && own.sin_port == htons(port) &&
         own.sin_addr.s_addr == htonl(INADDR_LOOPBACK) && option_of(file, SO_TYPE) == SOCK_STREAM &&
         option_of(file, SO_ACCEPTCONN) == 0;
}

void tg_close_stranded_sockets(uint16_t port) {
  DIR *files = opendir("/dev/fd");
  if (!files) return;
  for (const struct dirent *entry; (entry = readdir(files));) {
    int file = (int)strtol(entry->d_name, NULL, 10);
    if (is_connection_at(file, port)) close(file);
  }
  closedir(files);
}
