/* The names and marks by which the tools know what the XState reader has added to a chart. */
#ifndef THRONG_FORMATS_XSTATE_NAMES_H
#define THRONG_FORMATS_XSTATE_NAMES_H

#include <string.h>
#include <throng/builder.h>

/* Each is followed by an actor's id. The first two go to the host, and the next three come back. */
#define ACTOR_START "xstate.start.actor."
#define ACTOR_STOP "xstate.stop.actor."
#define ACTOR_DONE "xstate.done.actor."
#define ACTOR_ERROR "xstate.error.actor."
#define ACTOR_SNAPSHOT "xstate.snapshot."
#define ACTOR_DUE "xstate.due." /* a column that holds its `src` while it has yet to start */

/* An event and two columns, with which xstate/starts.c finds the end of a macrostep. */
#define PROBE "xstate.probe"
#define PROBES_SENT "xstate.probes"
#define HAS_RAISED "xstate.raised"
#define IS_NO_PROBE "_event.name != '" PROBE "'"

/* Of the column for an array in the context. No other column of a machine has this type. */
#define COLLECTION_TYPE THRONG_U32

/* Ends the place of a state or transition that the machine only implies. */
#define IMPLIED " (implied)"

/* A place in JSON is a path, and has no line. */
static inline bool is_in_json(throng_location where) { return where.file && !where.line; }

static inline bool is_implied(throng_location where) {
  size_t length = is_in_json(where) ? strlen(where.file) : 0;
  return length >= strlen(IMPLIED) && strcmp(where.file + length - strlen(IMPLIED), IMPLIED) == 0;
}

/* What follows the prefix, or null if the text lacks it. */
static inline const char *after_prefix(const char *text, const char *prefix) {
  while (*prefix && *prefix == *text) prefix++, text++;
  return *prefix ? NULL : text;
}

#endif
