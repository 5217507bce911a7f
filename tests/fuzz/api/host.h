/* A host that makes whatever calls the input chooses, with good arguments and bad. */
#ifndef FUZZ_API_HOST_H
#define FUZZ_API_HOST_H

#include "fuzz/playground.h"
#include "fuzz/values.h"

enum { MOST_SLOTS = 1024, SENDERS = 2, LISTED = 8 };

/* The arguments of one call come from here. A callback has its own. */
typedef struct {
  Playground *ground;
  Choices *choices;
  uint8_t payload[THRONG_MAX_PAYLOAD];
  throng_agent agents[LISTED];
  uint64_t mask[LISTED];
} Caller;

typedef struct {
  Playground ground; /* first, as it is what callbacks get */
  Caller caller;
  uint64_t temper; /* with the world, it decides what callbacks do */
  throng_sender *senders[SENDERS];
  throng_checkpoint *checkpoint;
  uint64_t checkpoint_hash;
  throng_bytes snapshot, export;
} Host;

/* arguments.c. Most are valid. */
throng_population *some_population(Caller *caller);
throng_agent some_agent(Caller *caller, const throng_population *population);
throng_state some_state(Caller *caller, const throng_population *population);
throng_column some_column(Caller *caller, const throng_population *population);
throng_event some_event(Caller *caller, const throng_population *population);
throng_message some_message(Caller *caller, throng_population *population);
throng_selection some_selection(Caller *caller, throng_population *population);
throng_time some_time(Caller *caller);
size_t some_count(Caller *caller);

/* Each of these makes one call of its kind, and returns a status or a count. */
int64_t change_agents(Host *host, Caller *caller); /* changes.c; refused during a step */
int64_t send_messages(Host *host, Caller *caller); /* messages.c; likewise */
int64_t use_sender(Host *host, Caller *caller);
int64_t write_column(Host *host, Caller *caller);
int64_t tie(Host *host, Caller *caller);
int64_t query(Host *host, Caller *caller);        /* queries.c */
int64_t step(Host *host, Caller *caller);         /* steps.c */
int64_t set_up(Host *host, Caller *caller);       /* setup.c */
int64_t save_or_load(Host *host, Caller *caller); /* saves.c */

/* callbacks.c */
void behave(const throng_call *call);
void call_at_the_wrong_time(Host *host, Caller *caller);

/* setup.c */
UnitKind some_kind(Choices *choices);

#endif
