/* An allocator with a cap, so that a large request fails rather than swamp the machine. */
#ifndef FUZZ_BUDGET_H
#define FUZZ_BUDGET_H

#include "fuzz.h"

extern const throng_allocator budget_allocator;

/* Puts a world on the budget, with limits that soon stop an agent that runs away. */
throng_world_desc with_limits(throng_world_desc desc);

/* Around each input. By the end, all must have been released, with the sizes that were asked for.
 */
void open_budget(size_t bytes);
void close_budget(void);

/* Whether a request has been refused since then. Results may differ from there on. */
bool ran_short(void);
void forget_shortage(void);

/* For what can fail only for want of memory. */
#define REQUIRE_UNLESS_SHORT(condition, detail) REQUIRE((condition) || ran_short(), detail)

#endif
