/* What an open inspector adds to a tick of a million agents. Two worlds get the same messages in
   turns, and one is asked what the page asks, every 30 ticks: twice a second at 60 ticks. */
#include <civetweb.h>
#include <stdio.h>
#include <string.h>
#include <throng/inspect.h>
#include <throng/throng.h>

#include "timing.h"

enum { AGENTS = 1000000, TICK = 16667, TICKS_PER_LOOK = 30, WARMUP_LOOKS = 6, LOOKS = 15 };

typedef struct {
  throng_world *world;
  throng_population *units;
  throng_inspector *inspector;
} Side;

static uint32_t slots[AGENTS], events[AGENTS];
static float amounts[AGENTS];

static void require(bool holds, const char *problem) {
  if (holds) return;
  (void)fprintf(stderr, "%s\n", problem);
  exit(1);
}

static Side make_side(const throng_chart *chart) {
  Side side = {0};
  require(
      !throng_world_create(NULL, &side.world) &&
          !throng_population_create(side.world, &(throng_population_desc){chart}, &side.units) &&
          !throng_spawn(side.units, AGENTS, NULL),
      "cannot spawn the agents");
  return side;
}

static void draw_messages(const throng_chart *chart, size_t count) {
  static uint64_t draws;
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = scramble(++draws);
    slots[i] = (uint32_t)bits % AGENTS;
    events[i] = 1 + (uint16_t)(bits >> 32) % throng_chart_about(chart)->events;
    amounts[i] = (float)(1 + (bits >> 48) % 20);
  }
}

static double tick(Side side, size_t count) {
  const throng_chart *chart = throng_population_chart(side.units);
  throng_field_view amount = {
      throng_find_field(chart, throng_find_event(chart, "Damage"), "amount"),
      THRONG_ARRAY(amounts)};
  throng_batch batch = {count, .slots = THRONG_ARRAY(slots), .events = THRONG_ARRAY(events),
                        .fields = &amount, .field_count = 1};
  double start = nanoseconds();
  require(throng_inspector_poll(side.inspector, 0) && !throng_send_batch(side.units, &batch) &&
              !throng_step(side.world, TICK),
          "a tick failed");
  return nanoseconds() - start;
}

/* Returns the time of the poll that answers. Waiting for the server's thread is left out. */
static double ask(Side side, const char *question) {
  char *root = NULL, problem[256];
  int port = (int)strtol(strrchr(throng_inspector_address(side.inspector), ':') + 1, &root, 10);
  struct mg_connection *page = mg_connect_client("127.0.0.1", port, 0, problem, sizeof problem);
  require(page, problem);
  mg_printf(page, "POST %sapi HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nContent-Length: %zu\r\n\r\n%s",
            root, port, strlen(question), question);
  nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
  double start = nanoseconds();
  throng_inspector_poll(side.inspector, 0);
  double time = nanoseconds() - start;
  require(mg_get_response(page, problem, sizeof problem, 1000) >= 0 &&
              mg_get_response_info(page)->status_code == 200,
          "the question came too late: the machine is busy");
  mg_close_connection(page);
  return time;
}

static void time_looks(Side open, Side plain, size_t count, double *ratios, double *ticks) {
  require(!throng_inspector_open(open.world, NULL, &open.inspector), "cannot open the inspector");
  for (int look = -WARMUP_LOOKS; look < LOOKS; look++) {
    double times[2] = {0, ask(open, "{\"do\":\"overview\"}")};
    times[1] += ask(open, "{\"do\":\"agent\",\"agent\":7}");
    for (int i = 0; i < TICKS_PER_LOOK; i++) {
      draw_messages(throng_population_chart(open.units), count);
      for (int turn = look + WARMUP_LOOKS + i, end = turn + 2; turn < end; turn++)
        times[turn % 2] += tick(turn % 2 ? open : plain, count);
    }
    if (look < 0) continue;
    ratios[look] = times[1] / times[0];
    ticks[look] = times[0] / TICKS_PER_LOOK;
  }
  throng_inspector_close(open.inspector);
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: throng-inspector-cost bench/unit.scxml");
  throng_error error;
  throng_chart *chart = throng_load_chart(argv[1], &error);
  require(chart, error.text);
  mg_init_library(0);
  for (size_t count = 0; count <= AGENTS; count = count ? 10 * count : AGENTS / 100) {
    Side sides[] = {make_side(chart), make_side(chart)};
    double ratios[2][LOOKS], ticks[LOOKS];
    for (int i = 0; i < 2; i++) time_looks(sides[i], sides[!i], count, ratios[i], ticks);
    printf("%7zu messages a tick: %6.3f ms, and %+.1f%% with the page open\n", count,
           median(ticks, LOOKS) / 1e6,
           50 * (median(ratios[0], LOOKS) + median(ratios[1], LOOKS)) - 100);
    for (int i = 0; i < 2; i++) throng_world_destroy(sides[i].world);
  }
  throng_chart_destroy(chart);
  return 0;
}
