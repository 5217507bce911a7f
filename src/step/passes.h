/* The passes of a step, each a loop over a list of lanes. They are compiled once for each
 * instruction set. */
#ifndef THRONG_STEP_PASSES_H
#define THRONG_STEP_PASSES_H

#include "step/stepper.h"

#define tg_evaluate PER_ISA(evaluate)
#define tg_evaluate_run PER_ISA(evaluate_run)
#define tg_group PER_ISA(group)
#define tg_select PER_ISA(select)
#define tg_select_eventless PER_ISA(select_eventless)
#define tg_resolve_conflicts PER_ISA(resolve_conflicts)
#define tg_take_choices PER_ISA(take_choices)
#define tg_follow PER_ISA(follow)
#define tg_wake PER_ISA(wake)
#define tg_merge_woken PER_ISA(merge_woken)
#define tg_run PER_ISA(run)
#define tg_react PER_ISA(react)
#define tg_settle PER_ISA(settle)
#define tg_forget_event PER_ISA(forget_event)
#define tg_poll PER_ISA(poll)

#define tg_advance_clock PER_ISA(advance_clock)
#define tg_deliver_envelopes PER_ISA(deliver_envelopes)
#define tg_settle_lanes PER_ISA(settle_lanes)
#define tg_settle_raisers PER_ISA(settle_raisers)
#define tg_apply_requests PER_ISA(apply_requests)
#define tg_update PER_ISA(update)
#define tg_call_host PER_ISA(call_host)
#define tg_find_in_state PER_ISA(find_in_state)
#define tg_count_leaves PER_ISA(count_leaves)
#define tg_label_in_state PER_ISA(label_in_state)

/* evaluate.c: one tile, into `registers` or straight from a store. The run is of adjacent lanes. */
const void *tg_evaluate(Stepper *s, const Expr *expr, Items tile);
const void *tg_evaluate_run(Stepper *s, const Expr *expr, uint32_t first, uint32_t count);

/* group.c: by the key that lies at keys + stride * tag_of(item), or with no keys by tag.
 * It borrows from the stack. */
Groups tg_group(Stepper *s, Items list, const uint32_t *keys, size_t stride);

/* select.c: appends to the choices, and borrows their lists. A round is tagged with triggers. */
void tg_select(Stepper *s, Items round, Triggers triggers);
void tg_select_eventless(Stepper *s);

/* conflicts.c: removes the moves that lose, from the choices that start at `first`. */
void tg_resolve_conflicts(Stepper *s, uint32_t first);

/* take.c */
/* Also replaces the woken list, in which a lane may appear once for each region. `disjoint`
 * promises that no lane has moves in two regions. */
void tg_take_choices(Stepper *s, bool disjoint);
void tg_follow(Stepper *s, const Op *op, Items list);
void tg_wake(Stepper *s, Items list); /* adds the lanes, for all regions */
void tg_merge_woken(Stepper *s);

/* run.c */
void tg_run(Stepper *s, const Program *program, Items list);

/* settle.c. tg_react takes a round and settles; it returns how many lanes took a transition. */
uint32_t tg_react(Stepper *s, Items round, Triggers triggers);
void tg_settle(Stepper *s);
void tg_settle_lanes(Stepper *s, Items list); /* from scratch, with no event */
void tg_settle_raisers(Stepper *s);           /* after programs that ran outside a microstep */
void tg_forget_event(Stepper *s, Items list);

/* poll.c: sets the woken list to the lanes for which the host may have enabled a transition. */
void tg_poll(Stepper *s);

/* inbox.c */
void tg_deliver_envelopes(Stepper *s, uint8_t *envelopes, size_t size); /* it overwrites them */

/* calls.c. Only a guard has `passes`. */
void tg_call_host(Stepper *s, uint32_t hook, Value states, Items list, bool *passes);

/* requests.c */
void tg_apply_requests(Stepper *s);

/* update.c */
void tg_update(Stepper *s);

/* membership.c: see Engine. */
void tg_find_in_state(const Roster *roster, throng_state id, Lanes *lanes);
void tg_label_in_state(const Roster *roster, uint32_t block, throng_state id, uint8_t label,
                       uint8_t *labels);
void tg_count_leaves(const Roster *roster, uint32_t block, uint32_t region, uint32_t *counts);

/* timers.c */
void tg_advance_clock(Stepper *s, throng_time end);

#endif
