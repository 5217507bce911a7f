#include "inspect/access.h"

#include <stdio.h>
#include <string.h>
#include <sys/random.h>

bool tg_make_token(Token *token) {
  unsigned char bytes[TOKEN_BYTES];
  if (getentropy(bytes, sizeof bytes) != 0) return false;
  token->root[0] = '/';
  for (size_t i = 0; i < sizeof bytes; i++)
    (void)snprintf(token->root + 1 + 2 * i, sizeof "00/", "%02x/", bytes[i]);
  return true;
}

/* Another site can point a name of its own at this machine, and the browser then sends that name.
 */
static bool is_own_host(Caller caller) {
  static const char *const names[] = {"127.0.0.1", "localhost"};
  for (size_t i = 0; caller.host && i < sizeof names / sizeof *names; i++) {
    char own[32];
    (void)snprintf(own, sizeof own, "%s:%d", names[i], caller.port);
    if (strcmp(caller.host, own) == 0) return true;
  }
  return false;
}

static bool is_own_origin(Caller caller) {
  static const char scheme[] = "http://";
  return !caller.origin || (strncmp(caller.origin, scheme, strlen(scheme)) == 0 &&
                            strcmp(caller.origin + strlen(scheme), caller.host) == 0);
}

/* It takes as long wherever the first difference is. */
static bool has_token(const Token *token, const char *path) {
  size_t length = strlen(token->root);
  if (!path || strlen(path) < length) return false;
  volatile int difference = 0;
  for (size_t i = 0; i < length; i++) difference |= path[i] ^ token->root[i];
  return !difference;
}

const char *tg_refusal(const Token *token, Caller caller) {
  if (!is_own_host(caller)) return "the Host header is not the inspector's address";
  if (!is_own_origin(caller)) return "the request comes from another site";
  if (!has_token(token, caller.path)) return "open the whole address that the program printed";
  return NULL;
}
