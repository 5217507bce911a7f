/* The host's code, run by the chart: guards, actions, observers and update behaviours. All have one
   type, and get a batch of agents at a time.

   A callback may read agents, and write the columns of the agents that it is given.
   To change anything else it uses the throng_call_ functions; other calls give THRONG_BUSY. A guard
   must change nothing, and may be asked more often than its answer is needed. */
#ifndef THRONG_HOOKS_H
#define THRONG_HOOKS_H

#include <throng/base.h>
#include <throng/messages.h>

/* It lasts until its callback returns. */
typedef struct throng_call {
  throng_population *population;
  const uint32_t *slots; /* in no particular order */
  uint32_t count;
  bool adjacent;        /* slots[i] is slots[0] + i; only ever true for an update behaviour */
  void *const *columns; /* by column id; each as throng_column_write gives it */
  bool *passes;         /* a guard's answer for each agent; they start as false */
  throng_state state;   /* entered, exited or updated; or the source of the transition */
  throng_state target;  /* the first of the transition, or 0 */
  throng_time dt;       /* of the step */
  void *context;        /* the hook's */

  /* Private. */
  struct throng_stepper *stepper;
  const uint16_t *events;
  const unsigned char *payloads;
  uint32_t first_slot, payload_stride;
} throng_call;

typedef void (*throng_callback)(const throng_call *call);

typedef enum throng_occasion {
  THRONG_ON_NAME,       /* the chart calls `name`: cond="name()", or a call action */
  THRONG_ON_EXIT,       /* the state `name` is exited, before its exit actions */
  THRONG_ON_TRANSITION, /* a transition of the state `name` is taken, before its actions */
  THRONG_ON_ENTRY,      /* the state `name` is entered, after its entry actions */
  THRONG_ON_UPDATE      /* the state `name` is active at the end of a step */
} throng_occasion;

typedef struct throng_hook {
  const char *name; /* null observes every state, or updates every agent */
  throng_callback callback;
  throng_occasion on;
  void *context;
} throng_hook;

/* The current event of the call's agent `index`, or 0, and the C struct of its fields. */
static inline throng_event throng_call_event(const throng_call *call, uint32_t index) {
  return call->events[call->slots[index] - call->first_slot];
}

static inline const void *throng_call_payload(const throng_call *call, uint32_t index) {
  size_t lane = call->slots[index] - call->first_slot;
  return call->payloads + lane * call->payload_stride;
}

/* Each acts for the call's agent `index`, as the action of that name would. */
THRONG_API throng_status throng_call_raise(const throng_call *call, uint32_t index,
                                           const throng_message *message);

/* The message is one of the receiver's chart, and arrives in the next step. For a key, it
   is one of the sender's chart, with no scope, and its origin is the sender. */
THRONG_API throng_status throng_call_send(const throng_call *call, uint32_t index,
                                          throng_agent receiver, const throng_message *message);

/* These two apply at the end of the step. The new agent is reported in the outputs, and gets
   `first_message`, if given, once it has started. */
THRONG_API throng_status throng_call_spawn(const throng_call *call, uint32_t index,
                                           throng_population *population,
                                           const throng_message *first_message);
THRONG_API throng_status throng_call_despawn(const throng_call *call, uint32_t index,
                                             throng_agent agent);

#endif
