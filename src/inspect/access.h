/* Who may use the inspector. */
#ifndef THRONG_INSPECT_ACCESS_H
#define THRONG_INSPECT_ACCESS_H

#include <stdbool.h>

enum { TOKEN_BYTES = 16 };

typedef struct {
  char root[TOKEN_BYTES * sizeof(char[2]) + sizeof "//"]; /* "/TOKEN/" */
} Token;

bool tg_make_token(Token *token);

/* What a request says of itself. A header that it lacks is null. */
typedef struct {
  const char *path, *host, *origin;
  int port; /* that it came in on */
} Caller;

/* Why the request is refused, or null. */
const char *tg_refusal(const Token *token, Caller caller);

#endif
