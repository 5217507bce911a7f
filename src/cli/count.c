/* `count`: how many agents are in each state. */
#include "commands.h"

#include "print.h"

#include <inttypes.h>

typedef struct {
  const Session *session;
  throng_selection agents;
  int64_t total;
  int width; /* of the total, in digits */
} Census;

static void print_state(const Census *census, throng_state id, int depth) {
  const char *name = throng_state_about(census->session->chart, id)->name;
  int64_t count = throng_count(throng_in(census->agents, id));
  if (census->session->json) {
    if (id != throng_chart_about(census->session->chart)->children.items[0]) putchar(',');
    print_quoted(stdout, name);
    printf(":%" PRId64, count);
  } else {
    double percent = count ? 100 * (double)count / (double)census->total : 0;
    printf("%*" PRId64 " %5.1f%%  %*s%s\n", census->width, count, percent, 2 * depth, "", name);
  }
}

static void print_below(const Census *census, throng_ids children, int depth) {
  for (uint32_t i = 0; i < children.count; i++) {
    const throng_state_info *state = throng_state_about(census->session->chart, children.items[i]);
    if (state->kind == THRONG_SHALLOW_HISTORY || state->kind == THRONG_DEEP_HISTORY) continue;
    print_state(census, children.items[i], depth);
    print_below(census, state->children, depth + 1);
  }
}

bool count_command(Session *session, SlotRange range, Words arguments) {
  (void)arguments;
  throng_selection agents = select_range(session, range);
  Census census = {session, agents, throng_count(agents)};
  if (session->json) {
    printf("{\"agents\":%" PRId64 ",\"states\":{", census.total);
  } else {
    census.width = printf("%" PRId64, census.total);
    printf(" agent%s\n", plural((size_t)census.total));
  }
  print_below(&census, throng_chart_about(session->chart)->children, 0);
  if (session->json) puts("}}");
  return true;
}
