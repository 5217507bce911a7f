/* What the two simulations share: a world, its populations, and how they look. A simulation fills a
   stage, and the same runner, window and pictures serve both. Every failure here ends the program.
 */
#ifndef STAGE_STAGE_H
#define STAGE_STAGE_H

#include <cglm/cglm.h>
#include <throng/cglm.h>
#include <throng/throng.h>

enum { MOST_CASTS = 16, MOST_LOOKS = 16 };

typedef uint32_t Colour; /* 0xRRGGBB */

/* How the agents in a state are drawn. The first look that fits an agent wins, and one with none is
   not drawn. Looks with the same label share a row of the legend. */
typedef struct {
  const char *state, *label;
  Colour colour;
  bool underneath; /* drawn before the others, as the fallen are */
} Look;

/* The agents of one chart file. */
typedef struct {
  const char *file;            /* in the stage's folder of charts */
  throng_population_desc desc; /* less its chart. Its hooks must outlive the stage. */
  const char *const *needs;    /* the columns and events that the program uses, then null */
  const char *position;        /* a vec2 column, or null if they are not drawn */
  float radius;
  Look looks[MOST_LOOKS];

  /* The stage fills these. A reload replaces the chart. */
  throng_chart *chart;
  throng_population *population;
} Cast;

typedef struct {
  vec2 low, high;
  Colour colour;
} Box;

typedef struct {
  vec2 from, to;
  Colour colour;
} Line;

typedef struct {
  uint32_t agents, threads;
  uint64_t seed;
  const char *charts; /* a folder */
} Settings;

typedef struct {
  Settings settings;
  throng_world *world; /* it runs on OpenMP's threads, which the simulation shares */
  Cast casts[MOST_CASTS];
  uint32_t cast_count;
  throng_builder *edit; /* of the last file reloaded, or the first that failed, with its errors */
  double chart_seconds; /* spent in stage_send and stage_step so far */

  /* The simulation keeps these up to date, and owns what they point to. */
  Box ground; /* all that there is to see */
  const Box *scenery;
  size_t scenery_count;
  const Line *lines; /* drawn over the agents, such as shots */
  size_t line_count;
  char caption[96];
} Stage;

void stage_open(Stage *stage, Settings settings);
void stage_close(Stage *stage);

/* Loads its chart, and makes its population. */
Cast *stage_add(Stage *stage, const Cast *cast);

void stage_send(Stage *stage, const Cast *cast, const throng_batch *batch);
void stage_step(Stage *stage, throng_time dt);

/* Moves every cast to its chart file as it is now. A file that is broken, or lacks what its cast
   needs, leaves that cast as it was: then this is false, and `message` says why. */
bool stage_reload(Stage *stage, char *message, size_t size);

/* These end the program with a message. */
_Noreturn void fail(const char *message);
void check(int64_t status);
void *allocate(size_t count, size_t size); /* zeroed; free it with free */

double seconds_now(void);

#endif
