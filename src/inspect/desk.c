#include "inspect/desk.h"

#include <time.h>

#define HOST_TIMEOUT (5 * THRONG_SECOND)
#define LOOK_INTERVAL (3 * THRONG_MILLISECOND)
#define LONGEST_WAIT (THRONG_SECOND * 1000000000)

bool tg_open_desk(Desk *desk) {
  if (pthread_mutex_init(&desk->lock, NULL)) return false;
  if (!pthread_cond_init(&desk->changed, NULL)) return true;
  pthread_mutex_destroy(&desk->lock);
  return false;
}

void tg_close_desk(Desk *desk) {
  pthread_mutex_lock(&desk->lock);
  desk->closed = true;
  pthread_cond_broadcast(&desk->changed);
  pthread_mutex_unlock(&desk->lock);
}

void tg_destroy_desk(Desk *desk) {
  pthread_cond_destroy(&desk->changed);
  pthread_mutex_destroy(&desk->lock);
}

struct timespec tg_deadline_after(throng_time wait) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  throng_time end = now.tv_nsec / 1000 + (wait < LONGEST_WAIT ? wait : LONGEST_WAIT);
  return (struct timespec){now.tv_sec + end / THRONG_SECOND, end % THRONG_SECOND * 1000};
}

static bool has_passed(const struct timespec *deadline) {
  struct timespec now = tg_deadline_after(0);
  return now.tv_sec != deadline->tv_sec ? now.tv_sec > deadline->tv_sec
                                        : now.tv_nsec >= deadline->tv_nsec;
}

static bool wait_for_change(Desk *desk, const struct timespec *deadline) {
  return !desk->closed && !pthread_cond_timedwait(&desk->changed, &desk->lock, deadline);
}

/* The asker looks for its answer now and then, as waking it would cost the host a system call. */
bool tg_ask_host(Desk *desk, Ticket *ticket) {
  struct timespec deadline = tg_deadline_after(HOST_TIMEOUT);
  pthread_mutex_lock(&desk->lock);
  while (!ticket->answer.status && !desk->closed && !has_passed(&deadline)) {
    if (!desk->waiting) {
      desk->waiting = ticket;
      pthread_cond_broadcast(&desk->changed);
    }
    struct timespec next_look = tg_deadline_after(LOOK_INTERVAL);
    wait_for_change(desk, &next_look);
  }
  if (desk->waiting == ticket) desk->waiting = NULL;
  pthread_mutex_unlock(&desk->lock);
  return ticket->answer.status != 0;
}

/* The lock is held while it answers, so the asker cannot leave meanwhile. */
bool tg_serve_desk(Desk *desk, const struct timespec *deadline, Clerk clerk, void *context) {
  if (!deadline && !atomic_load_explicit(&desk->waiting, memory_order_relaxed)) return false;
  pthread_mutex_lock(&desk->lock);
  for (bool patient = deadline; patient && !desk->waiting;)
    patient = wait_for_change(desk, deadline);
  Ticket *ticket = atomic_exchange(&desk->waiting, NULL);
  if (ticket) ticket->answer = clerk(context, ticket->question);
  pthread_mutex_unlock(&desk->lock);
  return ticket && deadline && !has_passed(deadline);
}
