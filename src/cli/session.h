/* What a tool holds while it runs agents, and how it complains. */
#ifndef THRONG_CLI_SESSION_H
#define THRONG_CLI_SESSION_H

#include "hooks.h"
#include "options.h"
#include "watch.h"

typedef struct {
  throng_chart *chart;
  throng_world *world;
  throng_population *population;
  uint32_t features; /* of the population */
  Hooks hooks;
  Watch watch; /* the chart's files, which only --watch looks at */
  throng_time next_look;
  struct throng_inspector *inspector;
  bool watches, prompts;
  bool json;
  bool quit;
  size_t line; /* of the script; 0 at the prompt */
} Session;

/* All that a script's commands may need. */
#define SCRIPT_FEATURES \
  (THRONG_WITH_PAUSE | THRONG_WITH_REQUESTS | THRONG_WITH_SCOPES | THRONG_WITH_DISABLE)

/* Loads the chart, and binds its actions to `action`. Reports a failure. Close it either way. */
bool open_session(Session *session, const Options *options, throng_callback action);
void close_session(Session *session);

/* Makes a world in place of any that it has, and spawns the agents. Reports a failure. */
bool start_world(Session *session, const Options *options, throng_profiler profiler);

throng_population_desc describe_population(const throng_chart *chart, const Hooks *hooks,
                                           uint32_t features);

/* Prints an error and returns false. Without a session, the error is the program's own. */
__attribute__((format(printf, 2, 3))) bool fail(const Session *session, const char *format, ...);
__attribute__((format(printf, 2, 3))) void warn_of(const Session *session, const char *format, ...);

bool fail_with(const Session *session, const throng_error *error);

/* Reports any status but THRONG_OK. */
bool succeeded(const Session *session, throng_status status);

/* The slots from `first` up to, but not including, `end`. */
typedef struct {
  uint32_t first, end;
  bool numbered; /* or else "all" */
} SlotRange;

/* Reads "7", "0-99" or "all". Reports a failure. */
bool parse_agents(const Session *session, const char *text, SlotRange *range);
throng_selection select_range(const Session *session, SlotRange range);

/* Reports a failure. */
bool parse_state(const Session *session, const char *name, throng_state *state);

#endif
