/* What the job examples share, in C and C++: a crowd of guards, what happens to it in each tick,
   and a check of the result against one thread. */
#ifndef CROWD_H
#define CROWD_H

#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

enum { GUARDS = 50000, ARCHERS = 4, SHOTS = 500, TICKS = 120, TICK = 16667 /* microseconds */ };

typedef struct {
  throng_chart *chart;
  throng_world *world;
  throng_population *guards;
  throng_sender *archers[ARCHERS];
  throng_event hit;
  float *dist;
} Crowd;

/* Passes on a count or THRONG_OK. Every other status is negative. */
static inline int64_t check(int64_t result) {
  if (result < 0) puts(throng_status_text((throng_status)result)), exit(1);
  return result;
}

/* `options` may be null. */
static inline Crowd open_crowd(const throng_world_desc *options) {
  Crowd crowd;
  throng_error error;
  crowd.chart = throng_load_chart("../guard.scxml", &error);
  if (!crowd.chart) puts(error.text), exit(1);
  throng_population_desc desc = {crowd.chart};
  check(throng_world_create(options, &crowd.world));
  check(throng_population_create(crowd.world, &desc, &crowd.guards));
  check(throng_spawn(crowd.guards, GUARDS, NULL));
  for (int i = 0; i < ARCHERS; i++) check(throng_sender_create(crowd.guards, &crowd.archers[i]));
  crowd.hit = throng_find_event(crowd.chart, "hit");
  crowd.dist = (float *)throng_column_write(crowd.guards, throng_find_column(crowd.chart, "dist"),
                                            THRONG_F32);
  return crowd;
}

/* Each archer has a sender, so it does not matter which thread runs which, or when. */
static inline void shoot(const Crowd *crowd, uint32_t archer, uint32_t tick) {
  for (uint32_t shot = 0; shot < SHOTS; shot++) {
    float amount = (float)(7 + 20 * archer);
    throng_message hit = {crowd->hit, &amount, sizeof amount};
    throng_agent victim = throng_agent_at(crowd->guards, (tick * SHOTS + shot) * 7919 % GUARDS);
    check(throng_sender_send(crowd->archers[archer], victim, &hit));
  }
}

/* The host's own system, for some of the guards. */
static inline void sense(const Crowd *crowd, uint32_t first, uint32_t count, uint32_t tick) {
  for (uint32_t slot = first; slot < first + count; slot++)
    crowd->dist[slot] = (float)((slot + tick) % 50);
}

/* Returns the world's hash. */
static inline uint64_t close_crowd(const Crowd *crowd) {
  uint64_t hash = 0;
  check(throng_hash(crowd->world, &hash));
  throng_world_destroy(crowd->world);
  throng_chart_destroy(crowd->chart);
  return hash;
}

/* Returns an exit status. */
static inline int compare_with_one_thread(uint64_t hash) {
  Crowd crowd = open_crowd(NULL);
  for (uint32_t tick = 0; tick < TICKS; tick++) {
    for (uint32_t archer = 0; archer < ARCHERS; archer++) shoot(&crowd, archer, tick);
    sense(&crowd, 0, GUARDS, tick);
    check(throng_step(crowd.world, TICK));
  }
  bool same = close_crowd(&crowd) == hash;
  puts(same ? "The same hash as on one thread." : "The hashes differ.");
  return same ? 0 : 1;
}

#endif
