#include "scxml_content.h"

/* Nobody hears the done data of a top-level final state, so the builder takes it incomplete. */
void tg_write_params(Markup *markup, throng_params params) {
  for (size_t i = 0; i < params.count; i++) {
    const throng_param *param = &params.items[i];
    if (tg_is_absent(param->expr)) continue;
    tg_open_element(markup, "param");
    tg_attribute(markup, "name", tg_is_absent(param->name) ? "unnamed" : param->name);
    tg_attribute(markup, "expr", param->expr);
    tg_close_element(markup, "param");
  }
}

static void write_send(Markup *markup, const throng_action *send) {
  tg_attribute(markup, "event", send->event);
  tg_attribute(markup, "eventexpr", send->event_expr);
  if (send->kind == THRONG_RAISE || send->to_host)
    tg_attribute(markup, "target", send->to_host ? "#_parent" : "#_internal");
  tg_attribute(markup, "targetexpr", send->to_expr);
  tg_attribute(markup, "delay", send->delay);
  tg_attribute(markup, "delayexpr", send->delay_expr);
  if (throng_symbol_of(send->id)) tg_exact_attribute(markup, "id", send->id);
  tg_write_params(markup, send->params);
}

static void write_branch(Markup *markup, const char *element, const char *cond,
                         throng_actions actions) {
  tg_open_element(markup, element);
  tg_attribute(markup, "cond", cond);
  tg_close_element(markup, element);
  tg_write_actions(markup, actions);
}

static void write_if(Markup *markup, const throng_action *action) {
  tg_attribute(markup, "cond", action->expr);
  tg_write_actions(markup, action->then);
  throng_actions rest = action->otherwise;
  for (; rest.count == 1 && rest.items->kind == THRONG_IF; rest = rest.items->otherwise)
    write_branch(markup, "elseif", rest.items->expr, rest.items->then);
  if (rest.count) write_branch(markup, "else", NULL, rest);
}

static bool is_plain_raise(const throng_action *action) {
  return action->kind == THRONG_RAISE && action->event && !action->params.count &&
         !throng_symbol_of(action->id);
}

static void write_members(Markup *markup, const throng_action *action) {
  switch (action->kind) {
  case THRONG_ASSIGN:
    tg_attribute(markup, "location", action->column);
    tg_attribute(markup, "expr", action->expr);
    break;
  case THRONG_CANCEL:
    tg_attribute(markup, "sendid", action->id);
    tg_attribute(markup, "sendidexpr", action->id_expr);
    break;
  case THRONG_LOG:
    tg_attribute(markup, "label", action->label);
    tg_attribute(markup, "expr", action->expr);
    break;
  case THRONG_RAISE:
  case THRONG_SEND: write_send(markup, action); break;
  case THRONG_IF: write_if(markup, action); break;
  case THRONG_CALL: tg_attribute(markup, "name", action->name); break;
  case THRONG_DESPAWN: tg_attribute(markup, "expr", action->expr); break;
  }
}

void tg_write_actions(Markup *markup, throng_actions actions) {
  static const char *const elements[] = {
      [THRONG_ASSIGN] = "assign", [THRONG_RAISE] = "send",
      [THRONG_SEND] = "send",     [THRONG_CANCEL] = "cancel",
      [THRONG_IF] = "if",         [THRONG_LOG] = "log",
      [THRONG_CALL] = "t:call",   [THRONG_DESPAWN] = "t:despawn"};
  for (size_t i = 0; i < actions.count; i++) {
    const throng_action *action = &actions.items[i];
    const char *element = is_plain_raise(action) ? "raise" : elements[action->kind];
    tg_open_element(markup, element);
    if (is_plain_raise(action))
      tg_attribute(markup, "event", action->event);
    else
      write_members(markup, action);
    tg_close_element(markup, element);
  }
}
