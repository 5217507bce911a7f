/* Where the server's threads hand a question to the host's thread, one at a time. */
#ifndef THRONG_INSPECT_DESK_H
#define THRONG_INSPECT_DESK_H

#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>
#include <throng/base.h>

typedef enum {
  HTTP_OK = 200,
  HTTP_BAD_REQUEST = 400,
  HTTP_FORBIDDEN = 403,
  HTTP_NOT_FOUND = 404,
  HTTP_FAILED = 500,
  HTTP_UNAVAILABLE = 503
} HttpStatus;

typedef struct {
  HttpStatus status;
  json_t *body; /* null if memory ran out */
} Answer;

typedef struct {
  const json_t *question;
  Answer answer;
} Ticket;

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  _Atomic(Ticket *) waiting;
  bool closed;
} Desk;

bool tg_open_desk(Desk *desk);
void tg_close_desk(Desk *desk); /* sends away all who wait, or come later */
void tg_destroy_desk(Desk *desk);

/* For the server. False if the host did not come in time; the question is then never acted on. */
bool tg_ask_host(Desk *desk, Ticket *ticket);

/* For the host. It answers at most one question, for which it waits until the deadline, if there
   is one. True if time is left. */
typedef Answer (*Clerk)(void *context, const json_t *question);
bool tg_serve_desk(Desk *desk, const struct timespec *deadline, Clerk clerk, void *context);

struct timespec tg_deadline_after(throng_time wait);

#endif
