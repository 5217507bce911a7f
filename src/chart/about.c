/* What the host may ask about a chart's structure. */
#include "chart/compiler.h"

static throng_ids view_of(Ids ids) { return (throng_ids){ids.items, ids.count}; }

static void describe_transitions(Compiler *c, Ids *by_source) {
  throng_chart *chart = c->chart;
  chart->transition_infos = NEW(&chart->arena, throng_transition_info, chart->about.transitions);
  for (uint32_t i = 0; i < chart->transitions.count; i++) {
    const Transition *half = &chart->transitions.items[i];
    if (!half->id) continue;
    throng_transition_info *about = &chart->transition_infos[half->id - 1];
    if (half->cause == ON_EVENT) about->events = view_of(half->events);
    if (half->starts_timer) continue;
    about->source = half->source;
    about->targets = view_of(half->targets);
    about->desc = &chart->source->transitions.items[half->id - 1].desc;
    PUSH(&chart->arena, by_source[half->source], half->id);
  }
}

void tg_describe_parts(Compiler *c) {
  throng_chart *chart = c->chart;
  chart->source = tg_copy_builder(c->builder);
  if (!chart->source) tg_abandon(&chart->arena);
  Ids *transitions = NEW(&c->scratch, Ids, chart->about.states + 1);
  Ids *children = NEW(&c->scratch, Ids, chart->about.states + 1);
  describe_transitions(c, transitions);
  for (throng_state id = 1; id <= chart->about.states; id++)
    PUSH(&chart->arena, children[chart->states[id].about.parent], id);
  for (throng_state id = ROOT; id <= chart->about.states; id++) {
    throng_state_info *about = &chart->states[id].about;
    about->children = view_of(children[id]);
    about->initial = view_of(chart->states[id].initial);
    about->own_transitions = view_of(transitions[id]);
    if (id != ROOT) about->desc = &state_part(chart->source, id)->desc;
  }
  const throng_state_info *top = &chart->states[ROOT].about;
  chart->about.children = top->children;
  chart->about.initial = top->initial;
  chart->about.own_transitions = top->own_transitions;
  chart->about.desc = &chart->source->chart;
}
