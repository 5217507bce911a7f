/* Columns, and the types of columns and fields that name none. */
#include "chart/expression.h"

#include <string.h>

bool tg_check_variable(Compiler *c, const char *what, const char *name, throng_type type,
                       throng_location where) {
  if (is_blank(name))
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, where, "a %s has no name", what);
  else if (!throng_type_name(type))
    tg_fail(c, THRONG_PROBLEM_TYPE, where, "the %s '%s' has an unknown type", what, name);
  else
    return true;
  return false;
}

void tg_track_variable(Compiler *c, Variable *variable) {
  if (!variable->type) PUSH(&c->scratch, c->untyped, variable);
}

const char *tg_component_name(Compiler *c, const char *vector, uint32_t index) {
  static const char *const axes[] = {"x", "y", "z"};
  return tg_arena_join(&c->scratch, vector, axes[index]);
}

/* It is a constant, so its assignments are all sets. */
static void set_initial_value(Compiler *c, throng_column id, const ColumnPart *part) {
  Variable *variable = &c->columns[id];
  Scope scope = {
      .where = part->desc.where, .place = IN_INITIAL_VALUE, .subchart = part->initial_in};
  Operand value = tg_parse(c, part->desc.initial, scope);
  if (!variable->type && !value.is_null && !value.is_broken && !is_vector(value))
    variable->type = value.expr->type;
  Ops sets = {0};
  tg_assign(c, id, value, scope, &sets);
  for (uint32_t i = 0; i < sets.count; i++)
    c->chart->stores.items[sets.items[i].store].initial = sets.items[i].value;
}

static void name_column(Compiler *c, throng_column id, throng_location where) {
  throng_chart *chart = c->chart;
  const char *name = chart->columns[id].name;
  MapEntry *entry = tg_map_entry(&chart->arena, &chart->column_ids, name, strlen(name));
  chart->columns[id].name = entry->key;
  if (entry->id)
    tg_fail(c, THRONG_PROBLEM_DUPLICATE, where, "there are two columns called '%s'", name);
  else
    entry->id = id;
}

static bool check_column(Compiler *c, const throng_column_desc *desc) {
  if (!tg_check_variable(c, "column", desc->name, desc->type, desc->where)) return false;
  if (tg_is_reserved(desc->name))
    tg_fail(c, THRONG_PROBLEM_SYNTAX, desc->where,
            "'%s' has a meaning in expressions, so it cannot name a column", desc->name);
  if (desc->local_to && (desc->shared || is_history(&c->chart->states[desc->local_to])))
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, desc->where,
            desc->shared ? "the column '%s' cannot be both local and shared"
                         : "the column '%s' is local to a history, which is never active",
            desc->name);
  return true;
}

/* It gets its name last, so that its initial value cannot read it. */
static void declare_column(Compiler *c, throng_column id, const ColumnPart *part) {
  const throng_column_desc *desc = &part->desc;
  if (!check_column(c, desc)) return;
  throng_state owner = desc->local_to ? desc->local_to : part->subchart;
  const char *name =
      owner ? tg_arena_join(&c->scratch, c->chart->states[owner].about.name, desc->name)
            : desc->name;
  throng_column last = id + dimensions_of(desc->type);
  for (throng_column at = id; at <= last; at++) {
    c->columns[at].type = at == id ? desc->type : THRONG_F32;
    c->chart->columns[at] =
        (throng_column_info){.name = at == id ? name : tg_component_name(c, name, at - id - 1),
                             .local_to = desc->local_to,
                             .part_of = at == id ? 0 : id,
                             .shared = desc->shared};
    if (desc->local_to) PUSH(&c->scratch, c->locals[desc->local_to], at);
  }
  if (!desc->local_to && !is_blank(desc->initial)) set_initial_value(c, id, part);
  tg_track_variable(c, &c->columns[id]);
  for (throng_column at = id; at <= last; at++) name_column(c, at, desc->where);
}

void tg_declare_columns(Compiler *c) {
  throng_chart *chart = c->chart;
  uint32_t count = chart->about.columns = c->builder->columns.count;
  chart->columns = NEW(&chart->arena, throng_column_info, count + 1);
  c->columns = NEW(&c->scratch, Variable, count + 1);
  chart->upkeep = NEW(&chart->arena, Upkeep, count + 1);
  c->locals = NEW(&c->scratch, Ids, chart->about.states + 1);
  c->pool = (Pool){.arena = &c->scratch};
  for (throng_column id = 0; id <= count; id++) tg_add_store(c, 0, 0);
  for (throng_column id = 1; id <= count; id++)
    if (!c->builder->columns.items[id - 1].part_of)
      declare_column(c, id, &c->builder->columns.items[id - 1]);
}

/* Of two number types the wider wins. Any other clash is left for the type check to report. */
void tg_suggest_type(throng_type *suggestion, throng_type type) {
  if (dimensions_of(type)) return; /* a vector takes several ids, so it must be declared */
  if (!*suggestion)
    *suggestion = type;
  else if (is_number(*suggestion) && is_number(type))
    *suggestion = MAX(*suggestion, type);
}

static bool adopt(Compiler *c, bool from_assignments) {
  bool any = false;
  for (uint32_t i = 0; i < c->untyped.count; i++) {
    Variable *variable = c->untyped.items[i];
    throng_type suggested = from_assignments ? variable->assigned : variable->compared;
    if (variable->type || !suggested) continue;
    variable->type = suggested;
    any = true;
  }
  return any;
}

/* Ends a trial round. True if another may learn more. Types wait until all fields are known, and
   what a variable is assigned outranks what it is compared with. */
bool tg_settle_types(Compiler *c) {
  bool progress = c->learned || adopt(c, true) || adopt(c, false);
  for (uint32_t i = 0; i < c->untyped.count; i++)
    c->untyped.items[i]->assigned = c->untyped.items[i]->compared = THRONG_INFERRED;
  return progress;
}
