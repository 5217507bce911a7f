/* Timed transitions that never fire, because another always fires first. */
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

static bool is_sure_timer(const throng_chart *chart, throng_ids own, uint32_t index) {
  return starts_on_entry(throng_transition_about(chart, own.items[index])->desc) &&
         is_last_word(chart, own, index);
}

static Deadline tighten(const throng_chart *chart, throng_ids own, Deadline deadline) {
  for (uint32_t i = 0; i < own.count; i++) {
    throng_time delay = delay_of(throng_transition_about(chart, own.items[i])->desc);
    if (delay < deadline.delay && is_sure_timer(chart, own, i) && surely_exits(chart, own, i))
      deadline = (Deadline){delay, own.items[i]};
  }
  return deadline;
}

static void check_timer(Review *review, throng_ids own, uint32_t index, Deadline deadline) {
  const throng_chart *chart = review->chart;
  const throng_transition_desc *desc = throng_transition_about(chart, own.items[index])->desc;
  throng_time delay = delay_of(desc);
  if (delay > deadline.delay) {
    note_warning(&review->notes, desc->where,
                 SHADOWED "its timer of %s never fires, since the transition %s leaves after %s",
                 desc->after, mention(review, deadline.by).text,
                 throng_transition_about(chart, deadline.by)->desc->after);
    return;
  }
  for (uint32_t i = 0; i < index && starts_on_entry(desc); i++) {
    if (delay_of(throng_transition_about(chart, own.items[i])->desc) != delay) continue;
    if (!is_sure_timer(chart, own, i)) continue;
    note_warning(&review->notes, desc->where,
                 SHADOWED "an earlier one %s has the same delay and no guard",
                 mention(review, own.items[i]).text);
    return;
  }
}

/* A state is entered no earlier than its parent, so it inherits the deadline. */
static void check_state(Review *review, throng_state id, Deadline deadline) {
  throng_ids own = transitions_of(review->chart, id), children = children_of(review->chart, id);
  deadline = tighten(review->chart, own, deadline);
  for (uint32_t i = 0; i < own.count; i++) check_timer(review, own, i, deadline);
  for (uint32_t i = 0; i < children.count; i++) check_state(review, children.items[i], deadline);
}

void find_shadowed_timers(Review *review) { check_state(review, 0, (Deadline){INT64_MAX}); }
