/* Looking for what is legal in a chart, but cannot be what its author meant. A warning is certain
   whatever the guards answer, though not if the host requests or disables states. */
#ifndef THRONG_CLI_CHECK_REVIEW_H
#define THRONG_CLI_CHECK_REVIEW_H

#include "../../formats/chart_tree.h"
#include "../../formats/xstate_names.h"
#include "inventory.h"
#include "notes.h"

#define SPACES " \t\r\n"
#define SHADOWED "this transition is shadowed: "

typedef struct {
  const throng_chart *chart;
  const throng_chart_info *about;
  Inventory inventory;
  Notes notes;
} Review;

void find_unreachable_states(Review *review);
void find_shadowed_transitions(Review *review);
void find_shadowed_timers(Review *review);
void find_repeated_guards(Review *review);
void find_unset_columns(Review *review);
void find_unhandled_events(Review *review);
void find_vain_descriptors(Review *review);
void find_vain_cancels(Review *review);
void find_loops(Review *review);

_Noreturn void run_out_of_memory(void);
void *new_array(size_t count, size_t size); /* zeroed, and never null */

const char *name_of(const throng_chart *chart, throng_state id);

typedef struct {
  char text[256];
} Phrase;

/* "on line 7", or "at states.Idle.on.go". */
Phrase mention(const Review *review, throng_transition id);

bool is_given(const char *text);
bool is_timed(const throng_transition_desc *desc);
bool is_eventless(const throng_transition_desc *desc); /* and not timed */
bool is_unguarded(const throng_transition_desc *desc);

/* Whether some transition is sure to have been taken once the one at `index` has been tried: it has
   no guard, or it ends a weighted choice in which one has none. */
bool is_last_word(const throng_chart *chart, throng_ids own, uint32_t index);

/* The innermost subchart that is or holds the state, or 0. */
throng_state subchart_around(const throng_chart *chart, throng_state id);

/* The state below which a transition with targets exits and enters. */
throng_state domain_of(const throng_chart *chart, const throng_transition_info *transition);

#endif
