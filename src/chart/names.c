/* Looks names up from the inside out: in each enclosing state and subchart, then in the chart. */
#include "chart/compiler.h"

#include <string.h>

static const char done_prefix[] = "done.state";

/* Copies what stands between the quotes, and returns what follows. Null if they are not closed. */
static const char *unquote(Compiler *c, const char *quote, Slice *name) {
  const char *end = tg_closing_quote(quote);
  if (!end) return NULL;
  char *text = NEW(&c->scratch, char, (size_t)(end - quote));
  *name = (Slice){text, 0};
  for (const char *at = quote + 1; at < end; at++) {
    at += *at == '\\';
    text[name->length++] = *at;
  }
  return end + 1;
}

bool tg_next_name(Compiler *c, const char **list, ListedName *listed) {
  *listed = (ListedName){0};
  const char *start = *list ? skip_spaces(*list) : "";
  tg_spend(&c->scratch, 100 + (*list ? (size_t)(start - *list) : 0));
  const char *rest = *start == '\'' ? unquote(c, start, &listed->name) : NULL;
  if (!rest && *start == '\'') tg_spend(&c->scratch, strlen(start));
  if (!rest) return tg_next_word(list, &listed->name);
  listed->is_exact = strncmp(rest, ".*", 2) != 0;
  listed->is_quoted = true;
  *list = listed->is_exact ? rest : rest + 2;
  return true;
}

static const char *inside(Compiler *c, throng_state state, const char *name) {
  if (state) tg_spend(&c->scratch, 200);
  return state ? tg_arena_join(&c->scratch, c->chart->states[state].about.name, name) : name;
}

static uint32_t find_outward(Compiler *c, const Map *ids, throng_state subchart, const char *name) {
  for (;; subchart = state_part(c->builder, subchart)->outer) {
    const char *full = inside(c, subchart, name);
    uint32_t id = map_id(ids, full, strlen(full));
    if (id || !subchart) return id;
  }
}

throng_state tg_state_named(Compiler *c, throng_state subchart, Slice name) {
  return find_outward(c, &c->chart->state_ids, subchart,
                      tg_arena_slice(&c->scratch, name.start, name.length));
}

throng_column tg_column_named(Compiler *c, Scope scope, const char *name) {
  const throng_chart *chart = c->chart;
  tg_spend(&c->scratch, UINT64_C(4) * chart->states[scope.state].depth);
  for (throng_state state = scope.state; state; state = chart->states[state].about.parent) {
    bool is_copy = state == scope.subchart;
    throng_column id =
        is_copy || c->locals[state].count ? throng_find_column(chart, inside(c, state, name)) : 0;
    if (id && chart->columns[id].local_to == state) return id;
    if (id && is_copy && !chart->columns[id].local_to) return id;
    if (is_copy) scope.subchart = state_part(c->builder, state)->outer;
  }
  throng_column id = find_outward(c, &chart->column_ids, scope.subchart, name);
  return contains(&chart->states[chart->columns[id].local_to], &chart->states[scope.state]) ? id
                                                                                            : 0;
}

/* The state's name in "done.state.NAME", or null. */
static const char *done_state(const char *event) {
  size_t length = strlen(done_prefix);
  return !strncmp(event, done_prefix, length) && event[length] == '.' ? event + length + 1 : NULL;
}

bool tg_is_done_of_subchart(const Compiler *c, const char *event) {
  throng_state state = throng_find_state(c->chart, done_state(event));
  return state && state_part(c->builder, state)->subchart == state;
}

void tg_spend_on_prefixes(Compiler *c, const char *name) {
  size_t length = strlen(name);
  for (const char *dot = name; dot; dot = strchr(dot + 1, '.')) tg_spend(&c->scratch, 20 + length);
}

static bool is_local_event(Compiler *c, const char *name) {
  tg_spend_on_prefixes(c, name);
  for (size_t end = strlen(name); end > 0; end--) {
    throng_event id = !name[end] || name[end] == '.' ? map_id(&c->chart->event_ids, name, end) : 0;
    if (id && c->events.items[id].is_local) return true;
  }
  return false;
}

static const char *full_event_name(Compiler *c, throng_state subchart, const char *name) {
  throng_state done =
      done_state(name) ? find_outward(c, &c->chart->state_ids, subchart, done_state(name)) : 0;
  if (done) return tg_arena_join(&c->scratch, done_prefix, c->chart->states[done].about.name);
  for (; subchart; subchart = state_part(c->builder, subchart)->outer)
    if (is_local_event(c, inside(c, subchart, name))) return inside(c, subchart, name);
  return name;
}

Slice tg_event_named(Compiler *c, throng_state subchart, Slice name) {
  if (!subchart) return name;
  const char *full =
      full_event_name(c, subchart, tg_arena_slice(&c->scratch, name.start, name.length));
  return (Slice){full, strlen(full)};
}

throng_symbol tg_id_salt(const Compiler *c, Scope scope) {
  return scope.subchart ? ~throng_symbol_of(c->chart->states[scope.subchart].about.name) : 0;
}

uint32_t tg_callee_named(Compiler *c, const char *name, bool is_guard, throng_location where) {
  throng_chart *chart = c->chart;
  MapEntry *entry = tg_map_entry(&c->scratch, &c->callee_ids, name, strlen(name));
  if (!entry->id) {
    throng_callee_info callee = {tg_arena_text(&chart->arena, name), is_guard};
    PUSH(&chart->arena, chart->callees, callee);
    entry->id = ++chart->about.callees;
    c->learned = true;
  }
  if (chart->callees.items[entry->id - 1].is_guard != is_guard)
    tg_fail(c, THRONG_PROBLEM_DUPLICATE, where, "'%s' names both a guard and an action", name);
  return entry->id;
}
