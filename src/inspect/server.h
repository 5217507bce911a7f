/* The web server. Its threads never touch the world: they ask at the desk. */
#ifndef THRONG_INSPECT_SERVER_H
#define THRONG_INSPECT_SERVER_H

#include "inspect/access.h"
#include "inspect/desk.h"

#include <throng/builder.h>

typedef struct {
  struct mg_context *context;
  Desk desk;
  Token token;
  uint16_t port; /* 0 until it listens */
  char address[sizeof "http://127.0.0.1:65535" + sizeof(Token)];
} Server;

/* `error` may be null. After a failure there is nothing to stop. */
throng_status tg_start_server(Server *server, uint16_t port, throng_error *error);
void tg_stop_server(Server *server);

#endif
