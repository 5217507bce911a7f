/* What transitions and initial states lead to, and what sets a transition off. */
#include "chart/compiler.h"

#include <string.h>

/* Are they in different regions? A history stands for all that is in its parent. */
static bool can_coexist(const throng_chart *chart, const State *a, const State *b) {
  if (is_history(a)) a = parent_of(chart, a);
  if (is_history(b)) b = parent_of(chart, b);
  return !contains(a, b) && !contains(b, a) && can_overlap(chart, a, b);
}

static bool fits_with(Compiler *c, Ids targets, throng_state id, throng_location where) {
  const State *states = c->chart->states;
  for (uint32_t i = 0; i < targets.count; i++) {
    tg_spend(&c->scratch, 10 + 2 * states[targets.items[i]].depth);
    if (can_coexist(c->chart, &states[targets.items[i]], &states[id])) continue;
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, where,
            "the targets '%s' and '%s' are not in different regions of a parallel state",
            states[targets.items[i]].about.name, states[id].about.name);
    return false;
  }
  return true;
}

/* Editors leave the spaces in a name unquoted. That is no list if none of its words is a state. */
static throng_state whole_name(Compiler *c, const char *names, throng_state subchart) {
  const char *rest = names;
  for (ListedName listed; tg_next_name(c, &rest, &listed);)
    if (tg_state_named(c, subchart, listed.name)) return 0;
  return is_blank(names) ? 0 : tg_state_named(c, subchart, (Slice){names, strlen(names)});
}

static Ids resolve_targets(Compiler *c, const char *names, throng_state subchart,
                           throng_location where) {
  Ids targets = {0};
  throng_state whole = whole_name(c, names, subchart);
  if (whole) {
    PUSH(&c->chart->arena, targets, whole);
    return targets;
  }
  for (ListedName listed; tg_next_name(c, &names, &listed);) {
    throng_state id = tg_state_named(c, subchart, listed.name);
    if (targets.count == MAX_TARGETS) {
      tg_fail(c, THRONG_PROBLEM_LIMIT, where, "there are more than %d targets", MAX_TARGETS);
      break;
    }
    if (!id) {
      const char *name = tg_arena_slice(&c->scratch, listed.name.start, listed.name.length);
      if (tg_is_excused(c->builder, name)) continue;
      tg_fail(c, THRONG_PROBLEM_UNKNOWN, where, "no state is called '%.200s'%s", name,
              tg_hint_among(c, name, &c->chart->state_ids));
    } else if (fits_with(c, targets, id, where)) {
      PUSH(&c->chart->arena, targets, id);
    }
  }
  return targets;
}

static bool starts_with_lost_state(Compiler *c, const char *names) {
  ListedName first;
  return tg_next_name(c, &names, &first) &&
         tg_is_excused(c->builder,
                       tg_arena_slice(&c->scratch, first.name.start, first.name.length));
}

static void resolve_initial(Compiler *c, throng_state id) {
  const throng_state_desc *desc = &c->states[id];
  State *state = &c->chart->states[id];
  if (is_blank(desc->initial) && !desc->initial_actions.count) return;
  if (!state->children.count && starts_with_lost_state(c, desc->initial)) return;
  if (is_blank(desc->initial) || (is_leaf(state) && !is_history(state))) {
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where,
            is_blank(desc->initial) ? "'%s' has initial actions, but names no initial state"
            : is_parallel(state)    ? "'%s' enters all its children, so it has no initial state"
                                    : "'%s' names an initial state, but has no children",
            desc->name);
    return;
  }
  throng_state owner = is_history(state) ? state->about.parent : id;
  state->initial = resolve_targets(c, desc->initial, tg_scope_of(c, id).subchart, desc->where);
  for (uint32_t i = 0; i < state->initial.count; i++) {
    const State *target = &c->chart->states[state->initial.items[i]];
    if (!is_below(target, &c->chart->states[owner]))
      tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where, "the initial state '%s' is not inside '%s'",
              target->about.name, c->states[owner].name);
    else if (is_history(state) && is_history(target) && target->about.parent == owner)
      tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where,
              "the history '%s' must lead to a state, not to a history of the same parent",
              desc->name);
  }
}

void tg_resolve_initials(Compiler *c) {
  for (throng_state id = ROOT; id <= c->chart->about.states; id++) resolve_initial(c, id);
}

static bool holds_all(const throng_chart *chart, const State *state, Ids targets) {
  for (uint32_t i = 0; i < targets.count; i++)
    if (!is_below(&chart->states[targets.items[i]], state)) return false;
  return !is_leaf(state);
}

static throng_state find_domain(const throng_chart *chart, const Transition *transition,
                                bool internal) {
  throng_state id = transition->source;
  if (!internal) id = chart->states[id].about.parent;
  while (id != ROOT && !holds_all(chart, &chart->states[id], transition->targets))
    id = chart->states[id].about.parent;
  return id;
}

/* Transitions with the same fixed delay share a timer. */
static uint32_t find_timer(Compiler *c, State *source, const throng_transition_desc *desc) {
  Timer timer = {.delay = -1, .waits_for_message = !is_blank(desc->event)};
  if (desc->after && desc->after_expr)
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where,
            "a transition has a fixed delay or a computed one, not both");
  if (!desc->after_expr && !tg_read_duration(c, desc->after, desc->where, &timer.delay))
    timer.delay = 0;
  for (uint32_t i = 0; i < source->timers.count; i++) {
    const Timer *other = &source->timers.items[i];
    bool plain = timer.delay >= 0 && !timer.waits_for_message && !other->waits_for_message;
    if (plain && other->delay == timer.delay) return i;
  }
  if (source->timers.count == MAX_TIMERS_OF_A_STATE) {
    tg_fail(c, THRONG_PROBLEM_LIMIT, desc->where, "'%s' has more than %d different delays",
            source->about.name, MAX_TIMERS_OF_A_STATE);
    return 0;
  }
  c->chart->repeats_instants |= timer.delay <= 0;
  c->chart->shortest_delay = MIN(c->chart->shortest_delay, MAX(timer.delay, 0));
  PUSH(&c->chart->arena, source->timers, timer);
  return source->about.timers++;
}

static void add(Compiler *c, Transition transition, const TransitionPart *part) {
  throng_chart *chart = c->chart;
  State *source = &chart->states[transition.source];
  source->has_eventless |= transition.cause == ON_NOTHING;
  PUSH(&chart->arena, source->transitions, chart->transitions.count);
  PUSH(&chart->arena, chart->transitions, transition);
  PUSH(&c->scratch, c->transitions, part);
}

static void check_transition(Compiler *c, const throng_transition_desc *desc) {
  const State *source = &c->chart->states[desc->source];
  if (source->about.kind == THRONG_FINAL || is_history(source))
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where, "'%s' is a %s, so no transition can leave it",
            source->about.name, is_history(source) ? "history" : "final state");
  if ((unsigned)desc->reset > THRONG_RESET_BOTH)
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where, "the transition has an unknown reset");
  else if ((desc->reset & THRONG_RESET_TARGET) && is_blank(desc->target) &&
           desc->reset != THRONG_RESET_BOTH)
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where,
            "the transition resets its target, but has none");
}

static void build_transition(Compiler *c, throng_transition id) {
  const TransitionPart *part = &c->builder->transitions.items[id - 1];
  const throng_transition_desc *desc = &part->desc;
  check_transition(c, desc);
  Transition transition = {.id = id,
                           .cause = is_blank(desc->event) ? ON_NOTHING : ON_EVENT,
                           .source = desc->source,
                           .targets = resolve_targets(c, desc->target, part->subchart, desc->where),
                           .reset = desc->reset};
  tg_spend(&c->scratch, (uint64_t)transition.targets.count * c->chart->states[desc->source].depth);
  transition.domain = find_domain(c->chart, &transition, desc->internal);
  if (desc->after || desc->after_expr) {
    transition.timer = find_timer(c, &c->chart->states[desc->source], desc);
    Transition starter = {.id = id,
                          .cause = ON_EVENT,
                          .source = desc->source,
                          .timer = transition.timer,
                          .starts_timer = true};
    if (transition.cause == ON_EVENT) add(c, starter, part);
    transition.cause = ON_TIMER;
    transition.event_text =
        tg_arena_text(&c->chart->arena, is_blank(desc->event) ? "" : desc->event);
  }
  add(c, transition, part);
}

static void build_deferral(Compiler *c, throng_state id) {
  const throng_state_desc *state = &c->states[id];
  TransitionPart *part = NEW(&c->scratch, TransitionPart, 1);
  *part = (TransitionPart){{.source = id, .event = state->defer, .where = state->where},
                           tg_scope_of(c, id).subchart};
  if (state->kind == THRONG_FINAL || is_history(&c->chart->states[id]))
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, state->where,
            "'%s' takes no events, so it cannot defer any", state->name);
  add(c, (Transition){.cause = ON_EVENT, .source = id, .defers = true}, part);
  if (!c->chart->deferred_store) c->chart->deferred_store = tg_add_store(c, sizeof(uint32_t), 0);
  c->chart->tracks_event = true;
}

void tg_build_transitions(Compiler *c) {
  const throng_builder *builder = c->builder;
  c->chart->shortest_delay = INT64_MAX;
  for (throng_transition id = 1; id <= builder->transitions.count; id++) build_transition(c, id);
  for (throng_state id = 1; id <= c->chart->about.states; id++)
    if (!is_blank(c->states[id].defer)) build_deferral(c, id);
  c->chart->about.transitions = builder->transitions.count;
}
