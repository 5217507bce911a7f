/* What actions do beyond writing columns. These are the same for every instruction set. */
#ifndef THRONG_STEP_EFFECTS_H
#define THRONG_STEP_EFFECTS_H

#include "step/records.h"
#include "step/stepper.h"

#include <string.h>

/* An expression evaluated over a tile, for the passes that are not compiled once for each set. */
typedef const void *(*Evaluator)(Stepper *s, const Expr *expr, Items tile);

/* deadlines.c */
void tg_arm(Stepper *s, const Op *op, Items tile, const double *seconds);
void tg_move_epoch(Stepper *s, throng_time limit);
void tg_spend_ties(Stepper *s, Items round);

/* sends.c */
void tg_send(Stepper *s, const Send *send, Items tile, Evaluator evaluate);

/* posts.c */
void tg_cancel_sends(Stepper *s, Items tile, const throng_symbol *ids,
                     uint64_t salt); /* null for all */
throng_status tg_raise(Stepper *s, uint32_t lane, const throng_message *message);

/* Gives lanes whose delayed send is due its event, or sends it on and drops them from the round. */
Items tg_open_due_sends(Stepper *s, Items round);

/* Makes the lane's oldest internal event current, and returns it as an item. */
Item tg_open_raised(Stepper *s, uint32_t lane);

/* Drops all that the lane raised, deferred or has yet to send. */
void tg_drop_letters(Stepper *s, uint32_t lane);

/* deferrals.c */
void tg_file_deferrals(Stepper *s); /* and takes their moves out of the choices */
void tg_retry_deferred(Stepper *s, Items list);
bool tg_open_deferred(Stepper *s, uint32_t lane,
                      Item *item); /* false once the lane has tried them all */

/* ties.c */
void tg_release_ties(Stepper *s, const State *domain, Items list); /* null for all */

/* held_mail.c: leaves in the inbox the messages that can be delivered now. False if memory ran out.
 */
bool tg_hold_mail(Stepper *s, Buffer *inbox);

/* records.c. A record's data is filled by the caller. Null if memory ran out. */
uint8_t *tg_record(Stepper *s, uint32_t lane, Record record);
void tg_log(Stepper *s, const Op *op, Items tile, Evaluator evaluate);
void tg_record_transitions(Stepper *s, const Op *op, Items list);
void tg_record_despawns(Stepper *s, Items tile, const throng_agent *agents);
const char *tg_text_of(const Stepper *s, throng_symbol symbol); /* null if it is not known */

/* sightings.c: what the probe is shown. */
void tg_find_followed(Stepper *s);
void tg_show_selection(Stepper *s, Items round, uint32_t first); /* before conflicts are resolved */
void tg_show_choices(Stepper *s);                                /* as they are taken */
void tg_show_deferral(Stepper *s, uint32_t lane);
void tg_show_state(Stepper *s, const Op *op, Items list);

/* runaways.c */
void tg_count_microstep(Stepper *s);
void tg_stop_runaways(Stepper *s);
void tg_doom(Stepper *s, uint32_t lane, throng_status cause); /* stops it after this microstep */
PRINTF_LIKE(3, 4) void tg_stop(Stepper *s, uint32_t lane, const char *format, ...);
void tg_report_starved(Stepper *s); /* those that an earlier step had no memory to report */
void tg_report_leavers(Stepper *s); /* those whose exit actions ran out of it */

/* Stops the lanes of a round whose timers have fired too often, and leaves them out. */
Items tg_limit_firings(Stepper *s, Items round, bool all);

/* backlog.c: if the block holds too much, stops those that have more than their share. */
void tg_limit_backlog(Stepper *s);

static inline uint64_t letter_load(const Stepper *s) {
  return (uint64_t)s->block->letters.count + s->raised.count;
}

/* Agents are stopped between microsteps. For one microstep that goes far past the limit, memory
   runs out here. */
static inline uint64_t ceiling_of(const Stepper *s) {
  return 2 * (uint64_t)s->roster->limits.backlog + (1 << 21);
}

/* May the block's letters, or its records, grow to this load? */
static inline bool admits(Stepper *s, uint64_t load) {
  if (!RARELY(load > s->roster->limits.backlog)) return true;
  s->doomed = true;
  return load <= ceiling_of(s);
}

#endif
