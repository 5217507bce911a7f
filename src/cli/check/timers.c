/* Timed transitions that never fire, since another always fires first. */
#include "review.h"

/* The time after its entry by which a state is sure to have been exited. */
typedef struct {
  throng_time delay;
  throng_transition by; /* 0 if there is none */
} Deadline;

/* -1 if it is not fixed. */
static throng_time delay_of(const throng_transition_desc *desc) {
  throng_time delay = -1;
  return desc->after && !throng_parse_duration(desc->after, &delay) ? delay : -1;
}

static bool starts_on_entry(const throng_transition_desc *desc) {
  return delay_of(desc) >= 0 && !is_given(desc->event);
}

static bool exits_source(const throng_chart *chart, const throng_transition_info *transition) {
  return transition->targets.count && domain_of(chart, transition) != transition->source;
}

/* Of the timers that are due together, the first that passes fires and the rest are spent. */
static bool surely_exits(const throng_chart *chart, throng_ids own, uint32_t index) {
  throng_time delay = delay_of(throng_transition_about(chart, own.items[index])->desc);
  for (uint32_t i = 0; i <= index; i++) {
    const throng_transition_info *other = throng_transition_about(chart, own.items[i]);
    bool may_coincide =
        starts_on_entry(other->desc) ? delay_of(other->desc) == delay : is_timed(other->desc);
    if (may_coincide && !exits_source(chart, other)) return false;
  }
  return true;
}

/* For each delay of a state, the first transition that is sure to be taken then. A chart is refused
   if a state has more delays than this holds. */
typedef struct {
  struct SureTimer {
    throng_time delay;
    uint32_t index;
  } items[32];
  uint32_t count;
} SureTimers;

static const struct SureTimer *with_delay(const SureTimers *timers, throng_time delay) {
  for (uint32_t i = 0; i < timers->count; i++)
    if (timers->items[i].delay == delay) return &timers->items[i];
  return NULL;
}

static SureTimers find_sure_timers(const throng_chart *chart, throng_ids own) {
  SureTimers timers = {0};
  for (uint32_t i = 0; i < own.count && timers.count < sizeof timers.items / sizeof *timers.items;
       i++) {
    const throng_transition_desc *desc = throng_transition_about(chart, own.items[i])->desc;
    if (starts_on_entry(desc) && !with_delay(&timers, delay_of(desc)) &&
        is_last_word(chart, own, i))
      timers.items[timers.count++] = (struct SureTimer){delay_of(desc), i};
  }
  return timers;
}

static void check_timer(Review *review, throng_ids own, uint32_t index, Deadline deadline,
                        const SureTimers *timers) {
  const throng_chart *chart = review->chart;
  const throng_transition_desc *desc = throng_transition_about(chart, own.items[index])->desc;
  const struct SureTimer *first = starts_on_entry(desc) ? with_delay(timers, delay_of(desc)) : NULL;
  if (delay_of(desc) > deadline.delay)
    note_warning(&review->notes, desc->where,
                 SHADOWED "its timer of %s never fires, since the transition %s leaves after %s",
                 desc->after, mention(review, deadline.by).text,
                 throng_transition_about(chart, deadline.by)->desc->after);
  else if (first && first->index < index)
    note_warning(&review->notes, desc->where,
                 SHADOWED "an earlier one %s has the same delay and no guard",
                 mention(review, own.items[first->index]).text);
}

/* A state is entered no earlier than its parent, so it inherits the deadline. */
static void check_state(Review *review, throng_state id, Deadline deadline) {
  throng_ids own = transitions_of(review->chart, id), children = children_of(review->chart, id);
  SureTimers timers = find_sure_timers(review->chart, own);
  for (const struct SureTimer *sure = timers.items; sure < timers.items + timers.count; sure++)
    if (sure->delay < deadline.delay && surely_exits(review->chart, own, sure->index))
      deadline = (Deadline){sure->delay, own.items[sure->index]};
  for (uint32_t i = 0; i < own.count; i++) check_timer(review, own, i, deadline, &timers);
  for (uint32_t i = 0; i < children.count; i++) check_state(review, children.items[i], deadline);
}

void find_shadowed_timers(Review *review) { check_state(review, 0, (Deadline){INT64_MAX}); }
