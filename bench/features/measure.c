/* Times the two sides of a case in turns, so that a noisy machine slows both. */
#include <math.h>

#include "cases.h"

enum { FEWEST_SAMPLES = 5, MOST_SAMPLES = 41 };

/* In nanoseconds. A sample is long enough for the clock, and a case short enough to wait for. */
static const double sample_time = 5e5, case_time = 3e8;

typedef struct Side {
  bool plain;
  uint64_t rounds, read_back;
  double samples[MOST_SAMPLES];
} Side;

/* Returns the time for one round. */
static double play(const Case *c, Scene *scene, Side *side, uint64_t rounds) {
  double start = nanoseconds();
  for (uint64_t i = 0; i < rounds; i++) {
    begin_round(scene, side->rounds++);
    side->read_back += side->plain ? c->plain(scene->plain) : c->throng(scene);
  }
  return (nanoseconds() - start) / (double)rounds;
}

/* One number for all that a side holds and has read. Slots weigh differently, so that work on the
   wrong agent shows. */
static double digest(const Scene *scene, const Side *side) {
  const throng_population *population = scene->population;
  const uint32_t *count =
      side->plain ? scene->plain.count : throng_column_read(population, COUNT, THRONG_U32);
  const float *x = side->plain ? scene->plain.x : throng_column_read(population, X, THRONG_F32);
  double sum = (double)side->read_back;
  for (uint32_t slot = 0; slot < scene->plain.agents; slot++) {
    bool on = side->plain ? scene->plain.on[slot]
                          : throng_is_in(population, throng_agent_at(population, slot), ON);
    sum += (1 + (double)(scramble(slot) >> 48) / 65536) * (on + 3.0 * count[slot] + x[slot]);
  }
  return sum;
}

/* Returns how far both sides have moved from the digest that they started with. */
static double compare(const Case *c, const Scene *scene, const Side sides[2], double start) {
  double ours = digest(scene, &sides[0]) - start, theirs = digest(scene, &sides[1]) - start;
  double slack = c->by_chance ? 6 * fabs(theirs) / sqrt((double)scene->plain.agents) : 0;
  if (fabs(ours - theirs) > slack) fail(c->name, "Throng and the plain loop disagree");
  return ours;
}

/* A pass over all the agents touches every page. Returns the rounds for one sample. */
static uint64_t warm_up(const Case *c, Scene *scene, Side sides[2]) {
  double start = digest(scene, &sides[1]), slowest = 1;
  for (int i = 0; i < 2; i++)
    slowest = fmax(slowest, play(c, scene, &sides[i], ROUNDS_PER_PASS + 1));
  if (compare(c, scene, sides, start) == 0) fail(c->name, "neither side did any work");
  return (uint64_t)ceil(sample_time / slowest);
}

Timing measure(const Case *c, size_t agents) {
  Scene scene;
  Side sides[2] = {{.plain = false}, {.plain = true}};
  open_scene(&scene, &c->recipe, agents);
  uint64_t rounds = warm_up(c, &scene, sides);
  size_t samples = 0;
  double end = nanoseconds() + case_time;
  for (; samples < FEWEST_SAMPLES || (samples < MOST_SAMPLES && nanoseconds() < end); samples++)
    for (int i = 0; i < 2; i++) sides[i].samples[samples] = play(c, &scene, &sides[i], rounds);
  compare(c, &scene, sides, 0);

  const size_t operations[] = {
      [PER_AGENT] = agents, [PER_PICK] = scene.plain.pick_count, [PER_STATE] = BUILT_STATES};
  close_scene(&scene);
  return (Timing){median(sides[0].samples, samples) / (double)operations[c->unit],
                  median(sides[1].samples, samples) / (double)operations[c->unit]};
}
