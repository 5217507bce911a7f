/* What agents tell the host: one stream, read after each step. */
#ifndef THRONG_OUTPUTS_H
#define THRONG_OUTPUTS_H

#include <throng/base.h>
#include <throng/selection.h>

typedef enum throng_output_kind {
  THRONG_OUTPUT_MESSAGE,    /* a send to the host: event, name, payload */
  THRONG_OUTPUT_LOG,        /* a log action: text */
  THRONG_OUTPUT_TRANSITION, /* taken by a traced agent: source, target, event, name, payload */
  THRONG_OUTPUT_STOPPED,    /* text names the cause, and the states of a loop */
  THRONG_OUTPUT_SPAWNED,  /* a callback asked for it: other is the new agent, or 0 if that failed */
  THRONG_OUTPUT_RELEASED, /* the agent left source, to which the host's id in other was tied */
  THRONG_OUTPUT_MAIL,     /* a send to the key in other: event, name, payload, origin */
  THRONG_OUTPUT_INBOX_FULL /* the step's first message that must wait, to the agent in other: text
                            */
} throng_output_kind;

typedef struct throng_output {
  throng_output_kind kind;
  throng_event event; /* 0 for a transition that names no event */
  throng_agent agent;
  throng_time time;
  throng_symbol name;  /* the event's full name; in a trace, only if the chart reads it */
  const void *payload; /* a C struct of the event's fields */
  const char *text;
  throng_state source; /* 0 for the top of the chart */
  throng_state target; /* the first one, or 0 if the agent stayed put */
  uint64_t other;
  throng_agent origin; /* the agent's key, or else its handle */
} throng_output;

typedef struct throng_outputs {
  const throng_output *items;
  size_t count;
} throng_outputs;

/* The outputs of the last step, and of calls just before it: ordered by agent, then as they
   happened. Those of despawns at the step's end follow. They last until the next step. */
THRONG_API throng_outputs throng_world_outputs(const throng_world *world);

/* Starts or stops recording the transitions that these agents take. The first call that starts it
 * compiles the population's plan again, which takes about as long as building its chart. */
THRONG_API throng_status throng_trace(throng_selection agents, bool on);

#endif
