#include "check.h"

#include "../chart_file.h"
#include "../print.h"
#include "entry.h"
#include "review.h"

#include <stdlib.h>

static void print_amount(size_t count, const char *noun, const char *after) {
  printf("%zu %s%s%s", count, noun, plural(count), after);
}

/* Its author most likely expects it to stay put, as in other tools. */
static void find_internal_reentries(Review *review) {
  for (throng_transition id = 1; id <= review->about->transitions; id++) {
    const throng_transition_info *about = throng_transition_about(review->chart, id);
    if (!about->desc->internal || !about->targets.count) continue;
    if (about->targets.items[0] != about->source) continue;
    bool compound = initial_of(review->chart, about->source).count > 0;
    note_warning(&review->notes, about->desc->where,
                 "this internal transition targets its own source, so it still exits and re-enters "
                 "'%s'; to stay put, omit the target%s",
                 name_of(review->chart, about->source),
                 compound ? ", or to restart only what is inside, target a child" : "");
  }
}

void print_warnings(const throng_chart *chart, const char *path) {
  Review review = {chart, throng_chart_about(chart), take_inventory(chart)};
  renew_entry_allowance();
  find_unreachable_states(&review);
  find_shadowed_transitions(&review);
  find_shadowed_timers(&review);
  find_repeated_guards(&review);
  find_unset_columns(&review);
  find_unhandled_events(&review);
  find_vain_descriptors(&review);
  find_vain_cancels(&review);
  find_loops(&review);
  find_internal_reentries(&review);
  if (entries_are_cut_short())
    note_warning(&review.notes, review.about->desc->where,
                 "the chart is too intricate to look for all unreachable states and loops");
  print_notes(&review.notes, path);
  release_inventory(&review.inventory);
}

int check_chart(const Options *options) {
  throng_chart *chart = load_chart(options->chart);
  if (!chart) return EXIT_FAILURE;
  const throng_chart_info *about = throng_chart_about(chart);
  print_warnings(chart, options->chart);
  printf("%s: ok: ", options->chart);
  print_amount(about->states, "state", ", ");
  print_amount(about->transitions, "transition", ", ");
  print_amount(about->events, "event", ", ");
  print_amount(about->columns, "column", ", ");
  print_amount(about->bytes_per_agent, "byte", " per agent\n");
  throng_chart_destroy(chart);
  return EXIT_SUCCESS;
}
