/* The agents that every case works on, held both by Throng and in plain arrays. Each is Off or On,
   and "flip" swaps the two. A random half start On, and so does slot 0. */
#ifndef FEATURES_SCENE_H
#define FEATURES_SCENE_H

#include <throng/throng.h>

#include "../timing.h"

/* The ids of what every chart has. COUNT is a u32 and X an f32. */
enum { OFF = 1, ON };
enum { FLIP = 1, POKE };
enum { COUNT = 1, X, OWN_COLUMN };

/* A round picks a tenth of the agents, in no order, so each is picked once in ten rounds. */
enum { ROUNDS_PER_PASS = 10, TICK = 16667 };

/* What the rest of a game knows of an agent. Both sides only read it. */
typedef struct Body {
  float pos[3], heat;
} Body;

typedef struct Record {
  uint32_t slot, source, target, value;
} Record;

/* It is passed by value, so that the compiler knows that no store changes it. */
typedef struct Plain {
  size_t agents, pick_count;
  const uint32_t *picks;
  uint64_t round;
  uint32_t *shuffled; /* every slot */
  Body *bodies;

  /* What must end up as in Throng. */
  uint8_t *on;
  uint32_t *count;
  float *x;

  /* For a case's own use: one of each for each agent, zero at first. */
  uint8_t *bytes;
  uint32_t *words;
  float *floats;
  int64_t *longs;
  Record *records;
} Plain;

typedef struct Scene {
  throng_chart *chart;
  throng_world *world;
  throng_population *population;
  throng_agent *shuffled;
  const throng_agent *picks;
  void *answer; /* room for what a query writes: 8 bytes for each agent */
  Plain plain;
} Scene;

/* What a case adds to the scene. Every member is optional. */
typedef struct Recipe {
  throng_state_desc on;
  throng_transition_desc rule;
  void (*describe)(throng_builder *builder);
  uint32_t features;
  throng_hook hook;              /* its context is the scene */
  bool lends_heat;               /* OWN_COLUMN is the heat of the bodies */
  void (*prepare)(Scene *scene); /* once the agents have started */
} Recipe;

#define ASSIGN(name, value) THRONG_ACTIONS({THRONG_ASSIGN, .column = (name), .expr = (value)})
#define ADD_TO_COUNT(value) ASSIGN("count", "count + " value)

_Noreturn void fail(const char *problem, const char *detail);

/* Fails on a status other than THRONG_OK, and returns any count. */
uint64_t check(int64_t result);

/* Destroys the builder. */
throng_chart *finish_chart(throng_builder *builder);

void open_scene(Scene *scene, const Recipe *recipe, size_t agents);
void close_scene(Scene *scene);
void begin_round(Scene *scene, uint64_t round);

#endif
