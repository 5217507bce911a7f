/* What a name means where it is written. Each gives 0 if the chart has no such thing. */
#ifndef THRONG_CLI_CHECK_LOOKUP_H
#define THRONG_CLI_CHECK_LOOKUP_H

#include <throng/chart.h>

#define DONE_STATE "done.state"

const char *event_name(const throng_chart *chart, throng_event id);

/* "a" for "a.b.c", if the chart has no "a.b". */
throng_event prefix_of(const throng_chart *chart, throng_event id);

throng_event event_called(const throng_chart *chart, throng_state subchart, const char *name);
throng_state state_called(const throng_chart *chart, throng_state subchart, const char *name);

/* The event that stands for done.state.NAME, which may be a prefix of it or a wildcard. */
throng_event done_event_of(const throng_chart *chart, throng_state id);

#endif
