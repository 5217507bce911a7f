/* What the inspector knows. Only the host's thread uses it, apart from the probes. */
#ifndef THRONG_INSPECT_INSPECTOR_H
#define THRONG_INSPECT_INSPECTOR_H

#include "inspect/server.h"

#include <throng/inspect.h>
#include <throng/throng.h>

enum { FOLLOWED = 16, MEMORIES = 64, BREAKS = THRONG_MAX_FOLLOWED - FOLLOWED };

/* A sighting, with a copy of its payload. */
typedef struct {
  throng_sighting sighting;
  uint64_t payload[THRONG_MAX_PAYLOAD / sizeof(uint64_t)];
} Memory;

typedef struct {
  throng_agent agent;
  uint64_t last_asked;
  size_t first, end; /* of its memories, which count on past the end of the ring */
  Memory ring[MEMORIES];
} Follower;

typedef struct {
  char *name; /* which outlasts a reload */
  throng_state state;
  throng_agent agent; /* 0 for any */
} Break;

/* A population that the page has asked about. */
typedef struct Subject {
  struct Subject *next;
  throng_inspector *inspector;
  throng_population *population;
  const throng_chart *chart;
  uint64_t version;
  Follower followers[FOLLOWED];
  Break breaks[BREAKS];
  size_t break_count;
} Subject;

typedef struct {
  Subject *subject; /* null if no break was hit */
  Memory entry;
  bool noticed;
} Hit;

struct throng_inspector {
  throng_world *world;
  Server server;
  Subject *subjects;
  uint64_t steps, serial; /* the latter numbers versions and questions */
  bool paused, may_step;
  pthread_mutex_t hit_lock; /* for the probes, which run on any thread */
  Hit hit;
  json_t *errors;
};

/* subjects.c */
throng_status tg_find_subject(throng_inspector *inspector, throng_population *population,
                              Subject **subject);

/* Keeps up with reloads, rollbacks, and populations that are gone. */
void tg_refresh_subjects(throng_inspector *inspector);
void tg_drop_subjects(throng_inspector *inspector);

/* In place of the one that was asked about longest ago. */
Follower *tg_follow_agent(Subject *subject, throng_agent agent);

throng_agent tg_last_followed_in(const Subject *subject, uint32_t slot); /* 0 if there is none */

/* Follows the agent that hit a break, starting with how it came there. */
void tg_follow_hit(const Hit *hit);

throng_status tg_set_break(Subject *subject, throng_state state, throng_agent agent, bool on);

#endif
