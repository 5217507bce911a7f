/* What a probe is shown. Guards are never asked again: the candidates ahead of the one that a
   region chose are those that failed. */
#include "step/effects.h"

static bool is_followed(const Stepper *s, uint32_t lane) {
  for (uint32_t i = 0; i < s->followed_count; i++)
    if (s->followed[i] == lane) return true;
  return false;
}

void tg_find_followed(Stepper *s) {
  const Probe *probe = s->roster->probe;
  s->followed_count = 0;
  for (size_t i = 0; i < probe->followed_count; i++) {
    uint32_t lane = agent_slot(probe->followed[i]) - s->first_slot;
    if (lane < BLOCK_LANES && !check_agent(s->roster, probe->followed[i]) && !is_followed(s, lane))
      s->followed[s->followed_count++] = (uint16_t)lane;
  }
}

static void show(const Stepper *s, uint32_t lane, throng_sighting sighting, bool has_event) {
  const throng_chart *chart = s->chart;
  sighting.agent = agent_in(s->roster, s->first_slot + lane);
  sighting.time = lane_time(s, lane);
  _Alignas(uint64_t) uint8_t payload[MAX_STRIDE];
  if (has_event) {
    sighting.event = lane_events(s)[lane];
    sighting.payload = memcpy(payload, lane_payload(s, lane), s->plan->payload_stride);
    sighting.name = chart->event_names[sighting.event];
    if (chart->reads_name)
      memcpy(&sighting.name, payload + chart->payload_size, sizeof(throng_symbol));
  }
  if (s->roster->probe->see) s->roster->probe->see(s->roster->probe->context, &sighting);
}

static void show_transition(const Stepper *s, uint32_t lane, throng_sighting_kind kind,
                            const Transition *transition) {
  show(s, lane, (throng_sighting){kind, transition->id}, transition->cause == ON_EVENT);
}

/* A lane is in a list at most once, so this has no early way out, and vectorises. 0 if the lane is
   absent, or has no tag. */
static uint32_t tag_of_lane(Items list, uint32_t lane) {
  Item found = 0;
  for (uint32_t i = 0; i < list.count; i++)
    found |= lane_of(list.items[i]) == lane ? list.items[i] : 0;
  return tag_of(found);
}

static const Transition *origin_of(const Stepper *s, uint32_t move) {
  uint32_t origin = s->plan->move_origins[move];
  return origin ? &s->chart->transitions.items[origin - 1] : NULL;
}

static const Transition *chosen_for(const Stepper *s, const Choice *choice, uint32_t lane) {
  return origin_of(s, tag_of_lane(choice->moves, lane));
}

typedef struct {
  const Stepper *s;
  uint32_t lane, trigger, first_choice;
} Inquiry;

static bool is_candidate(const Inquiry *q, const Transition *transition) {
  const throng_chart *chart = q->s->chart;
  if (transition->cause == ON_TIMER) {
    const Timer *timer = &chart->states[transition->source].timers.items[transition->timer];
    return q->trigger == timer_trigger(chart, timer->slot);
  }
  for (uint32_t i = 0; transition->cause == ON_EVENT && i < transition->events.count; i++)
    if (transition->events.items[i] == q->trigger) return true;
  return false;
}

static const Transition *chosen_in(const Inquiry *q, uint32_t region) {
  for (uint32_t i = q->first_choice; i < q->s->choice_count; i++)
    if (q->s->choices[i].region == region) return chosen_for(q->s, &q->s->choices[i], q->lane);
  return NULL;
}

static bool passes_over(const Inquiry *q, const State *state);

static bool is_asked(const Inquiry *q, const State *state) {
  bool asked = !state->children.count;
  for (uint32_t i = 0; i < state->children.count; i++) {
    const State *child = &q->s->chart->states[state->children.items[i]];
    if (covers_id(child, region_id(q->s, child->region, q->lane))) asked |= passes_over(q, child);
  }
  return asked;
}

/* Shows the vetoes in and below an active state. True if the trigger goes on to its parent. A
   weighted transition that was not drawn was not vetoed. */
static bool passes_over(const Inquiry *q, const State *state) {
  if (!is_asked(q, state)) return false;
  for (uint32_t i = 0; i < state->transitions.count; i++) {
    const Transition *transition = &q->s->chart->transitions.items[state->transitions.items[i]];
    if (!is_candidate(q, transition)) continue;
    const Transition *chosen = chosen_in(q, state->region);
    if (transition == chosen) return false;
    bool undrawn = transition->draw && chosen && chosen->draw == transition->draw;
    if (transition->id && !undrawn) show_transition(q->s, q->lane, THRONG_SAW_VETOED, transition);
  }
  return true;
}

static bool has_choice(const Inquiry *q) {
  for (uint32_t i = q->first_choice; i < q->s->choice_count; i++)
    if (chosen_for(q->s, &q->s->choices[i], q->lane)) return true;
  return false;
}

void tg_show_selection(Stepper *s, Items round, uint32_t first) {
  for (uint32_t i = 0; i < s->followed_count; i++) {
    Inquiry q = {s, s->followed[i], tag_of_lane(round, s->followed[i]), first};
    if (!q.trigger) continue;
    bool is_event = q.trigger <= s->chart->about.events;
    if (is_event) lane_events(s)[q.lane] = (uint16_t)q.trigger; /* the plan may not keep it */
    if (!is_done(s, q.lane)) passes_over(&q, &s->chart->states[ROOT]);
    if (is_event && !has_choice(&q)) show(s, q.lane, (throng_sighting){THRONG_SAW_DROPPED}, true);
  }
}

/* Neighbours often take the same move, and would wait for each other's sum. */
static void count_traffic(uint64_t (*restrict traffic)[TRAFFIC_SUMS], Items moves) {
  size_t i = 0;
  for (; i + TRAFFIC_SUMS <= moves.count; i += TRAFFIC_SUMS)
    for (size_t sum = 0; sum < TRAFFIC_SUMS; sum++) traffic[tag_of(moves.items[i + sum])][sum]++;
  for (; i < moves.count; i++) traffic[tag_of(moves.items[i])][0]++;
}

void tg_show_choices(Stepper *s) {
  for (const Choice *choice = s->choices; choice < s->choices + s->choice_count; choice++) {
    count_traffic(s->traffic, choice->moves);
    for (uint32_t i = 0; i < s->followed_count; i++) {
      const Transition *taken = chosen_for(s, choice, s->followed[i]);
      if (taken)
        show_transition(s, s->followed[i],
                        taken->starts_timer ? THRONG_SAW_ARMED : THRONG_SAW_TAKEN, taken);
    }
  }
}

void tg_stepper_hand_over_traffic(Stepper *stepper, uint64_t *by_transition) {
  for (uint32_t move = 0; stepper->traffic && move < stepper->plan->move_count; move++) {
    const Transition *transition = origin_of(stepper, move);
    bool counts = transition && transition->id && !transition->starts_timer;
    for (size_t sum = 0; counts && sum < TRAFFIC_SUMS; sum++)
      by_transition[transition->id - 1] += stepper->traffic[move][sum];
    memset(stepper->traffic[move], 0, sizeof stepper->traffic[move]);
  }
}

void tg_show_deferral(Stepper *s, uint32_t lane) {
  if (is_followed(s, lane)) show(s, lane, (throng_sighting){THRONG_SAW_DEFERRED}, true);
}

/* The domains of one microstep's transitions do not overlap. */
static const Transition *way_into(const Stepper *s, uint32_t lane, throng_state id) {
  const State *states = s->chart->states;
  for (const Choice *choice = s->choices; choice < s->choices + s->choice_count; choice++) {
    const Transition *taken = chosen_for(s, choice, lane);
    if (taken && taken->targets.count && is_below(&states[id], &states[taken->domain]))
      return taken;
  }
  return NULL;
}

void tg_show_state(Stepper *s, const Op *op, Items list) {
  bool requested = op->value.bits, wants_another = !requested;
  for (uint32_t i = 0; i < list.count && (wants_another || s->followed_count); i++) {
    uint32_t lane = lane_of(list.items[i]);
    if (!is_followed(s, lane) && !wants_another) continue;
    wants_another &= is_followed(s, lane);
    const Transition *way = way_into(s, lane, op->index);
    throng_sighting_kind kind = requested ? THRONG_SAW_REQUESTED : THRONG_SAW_ENTERED;
    show(s, lane, (throng_sighting){kind, way ? way->id : 0, op->index},
         way && way->cause == ON_EVENT);
  }
}
