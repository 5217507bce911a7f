/* A walk over the states that targets lead into. It stops at a history. */
#ifndef THRONG_CLI_CHECK_ENTRY_H
#define THRONG_CLI_CHECK_ENTRY_H

#include <throng/chart.h>

typedef struct {
  const throng_chart *chart;
  /* `as_usual` says that no target lies below the state. Returns whether to go on below it. */
  bool (*visit)(void *context, throng_state id, bool as_usual);
  void *context;
} Entry;

void enter_targets(const Entry *entry, throng_state domain, throng_ids targets);
void enter_as_usual(const Entry *entry, throng_state id);

/* True once the two above have done so much that they leave states out. */
bool entries_are_cut_short(void);
void renew_entry_allowance(void);

#endif
