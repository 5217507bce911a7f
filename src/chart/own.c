/* Deep copies of descriptors, so that the host's need not outlive the call. */
#include "chart/builder.h"

#include <string.h>

static void own_texts(throng_builder *builder, const char **texts[], size_t count) {
  for (size_t i = 0; i < count; i++) *texts[i] = tg_arena_text(&builder->arena, *texts[i]);
}

#define OWN_TEXTS(builder, ...) \
  own_texts(builder, (const char **[]){__VA_ARGS__}, LENGTH(((const char **[]){__VA_ARGS__})))

static void own_location(throng_builder *builder, throng_location *where) {
  if (!where->file) return;
  if (!builder->last_file || strcmp(builder->last_file, where->file) != 0)
    builder->last_file = tg_arena_text(&builder->arena, where->file);
  where->file = builder->last_file;
}

static void *own_items(throng_builder *builder, const void *items, size_t *count, size_t size,
                       throng_location where) {
  if (*count && !items) {
    tg_complain(builder, THRONG_PROBLEM_STRUCTURE, where, "a list has a count but no items");
    *count = 0;
  }
  return tg_arena_copy(&builder->arena, items, *count, size);
}

void tg_check_length(throng_builder *builder, const char *name, throng_location where) {
  if (!name || strlen(name) <= MAX_NAME) return;
  tg_note_limit(builder, where, "the name '%.40s...' is longer than %d bytes", name, MAX_NAME);
  tg_abandon(&builder->arena);
}

void tg_own_params(throng_builder *builder, throng_params *params, throng_location where) {
  if (params->count > MAX_PARAMS) {
    tg_note_limit(builder, where, "there are more than %d parameters", MAX_PARAMS);
    tg_abandon(&builder->arena);
  }
  throng_param *items = own_items(builder, params->items, &params->count, sizeof *items, where);
  params->items = items;
  for (throng_param *param = items; param < items + params->count; param++) {
    tg_check_length(builder, param->name, place_or(param->where, where));
    OWN_TEXTS(builder, &param->name, &param->expr);
    own_location(builder, &param->where);
  }
}

static void own_actions(throng_builder *builder, throng_actions *actions, throng_location where,
                        unsigned depth) {
  if (depth > MAX_ACTION_NESTING && actions->count) {
    tg_complain(builder, THRONG_PROBLEM_LIMIT, where, "conditions nest more than %d deep",
                MAX_ACTION_NESTING);
    actions->count = 0;
  }
  throng_action *items = own_items(builder, actions->items, &actions->count, sizeof *items, where);
  actions->items = items;
  for (throng_action *action = items; action < items + actions->count; action++) {
    tg_check_length(builder, action->event, place_or(action->where, where));
    tg_check_length(builder, action->name, place_or(action->where, where));
    OWN_TEXTS(builder, &action->column, &action->expr, &action->event, &action->event_expr,
              &action->delay, &action->delay_expr, &action->id, &action->id_expr, &action->to_expr,
              &action->label, &action->name);
    own_location(builder, &action->where);
    tg_own_params(builder, &action->params, action->where);
    own_actions(builder, &action->then, action->where, depth + 1);
    own_actions(builder, &action->otherwise, action->where, depth + 1);
  }
}

void tg_own_chart(throng_builder *builder, throng_chart_desc *chart) {
  OWN_TEXTS(builder, &chart->name, &chart->initial);
  own_location(builder, &chart->where);
  own_actions(builder, &chart->initial_actions, chart->where, 0);
}

void tg_own_column(throng_builder *builder, throng_column_desc *column) {
  tg_check_length(builder, column->name, column->where);
  OWN_TEXTS(builder, &column->name, &column->initial);
  own_location(builder, &column->where);
}

void tg_own_event(throng_builder *builder, throng_event_desc *event) {
  OWN_TEXTS(builder, &event->name);
  own_location(builder, &event->where);
  throng_field_desc *fields =
      own_items(builder, event->fields.items, &event->fields.count, sizeof *fields, event->where);
  event->fields.items = fields;
  for (throng_field_desc *field = fields; field < fields + event->fields.count; field++) {
    tg_check_length(builder, field->name, place_or(field->where, event->where));
    OWN_TEXTS(builder, &field->name);
    own_location(builder, &field->where);
  }
}

static void own_components(throng_builder *builder, throng_components *components,
                           throng_location where) {
  throng_component *items =
      own_items(builder, components->items, &components->count, sizeof *items, where);
  components->items = items;
  for (throng_component *component = items; component < items + components->count; component++) {
    OWN_TEXTS(builder, &component->column, &component->expr);
    own_location(builder, &component->where);
  }
}

void tg_own_state(throng_builder *builder, throng_state_desc *state) {
  OWN_TEXTS(builder, &state->name, &state->initial, &state->defer);
  own_location(builder, &state->where);
  throng_actions *lists[] = {&state->initial_actions, &state->on_entry, &state->on_exit,
                             &state->on_update};
  for (size_t i = 0; i < LENGTH(lists); i++) own_actions(builder, lists[i], state->where, 0);
  own_components(builder, &state->components, state->where);
  tg_own_params(builder, &state->done_data, state->where);
}

void tg_own_transition(throng_builder *builder, throng_transition_desc *transition) {
  OWN_TEXTS(builder, &transition->event, &transition->cond, &transition->target, &transition->after,
            &transition->after_expr, &transition->weight);
  own_location(builder, &transition->where);
  own_actions(builder, &transition->actions, transition->where, 0);
}
