/* Watching a population at work, for debuggers. A probe changes no result, and no output. */
#ifndef THRONG_PROBE_H
#define THRONG_PROBE_H

#include <throng/base.h>

typedef enum throng_sighting_kind {
  THRONG_SAW_TAKEN,     /* transition */
  THRONG_SAW_VETOED,    /* transition: its guard, the scope or a disabled target refused */
  THRONG_SAW_ARMED,     /* transition: the event started its timer */
  THRONG_SAW_DEFERRED,  /* the event is kept for later */
  THRONG_SAW_DROPPED,   /* no transition took the event */
  THRONG_SAW_REQUESTED, /* state: the host's request led there */
  THRONG_SAW_ENTERED    /* state, and the transition that led there, if any */
} throng_sighting_kind;

typedef struct throng_sighting {
  throng_sighting_kind kind;
  throng_transition transition;
  throng_state state;
  throng_event event;  /* 0 if none caused it */
  const void *payload; /* a C struct of the event's fields, which lasts for the call */
  throng_symbol name;  /* the event's full name, if the chart reads it; or else its own */
  throng_agent agent;
  throng_time time;
} throng_sighting;

enum { THRONG_MAX_FOLLOWED = 32 };

typedef struct throng_probe {
  /* Called within steps, on any of their threads, and for each agent in order. It may only read. */
  void (*see)(void *context, const throng_sighting *sighting);
  void *context;
  const throng_agent *followed; /* all that happens to these is seen */
  size_t followed_count;
  /* Entering one of these is seen for the followed agents, and for at least one of the others. */
  const throng_state *watched;
  size_t watched_count;
} throng_probe;

/* Copies it in place of any other; null removes it, and so does throng_reload. The first probe, or
   a change of the watched states, takes about as long as building the chart. Even a removal that
   fails ends the calls. */
THRONG_API throng_status throng_set_probe(throng_population *population, const throng_probe *probe);

THRONG_API bool throng_has_probe(const throng_population *population);

/* How often each transition was taken since there is a probe, at counts[id - 1]. */
THRONG_API throng_status throng_traffic(throng_population *population, uint64_t *counts,
                                        size_t capacity);

/* A delayed send that is yet to go, or a deferred event. */
typedef struct throng_letter {
  throng_event event;
  throng_symbol name;
  throng_time left; /* -1 for a deferred one */
} throng_letter;

/* Writes up to `capacity` of an agent's, the delayed ones first, in the order of their turns.
   Returns how many there are in all, or a status. It needs no probe. */
THRONG_API int64_t throng_letters(const throng_population *population, throng_agent agent,
                                  throng_letter *letters, size_t capacity);

#endif
