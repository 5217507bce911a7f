#include "captions.h"

#include "label.h"
#include "originals.h"

#include <string.h>

enum { NAME_ROOM = 400, LINE_ROOM = 160, MOST_LINES = 2000 };

#define ARROW "\xE2\x86\x92"
#define TABLE "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">"
#define SMALL_PRINT "<font point-size=\"9\" color=\"#4a5568\">"

/* The author's own words, if there are any, stand in for `words`. */
static void rephrase(Label *label, const char *before, Excerpt original, const char *words,
                     const char *after) {
  if (!words) return;
  tg_label(label, before);
  if (original.start)
    tg_label_slice(label, original.start, original.end);
  else
    tg_label(label, words);
  tg_label(label, after);
}

static void phrase(Label *label, const char *before, const char *words, const char *after) {
  rephrase(label, before, (Excerpt){0}, words, after);
}

/* The name of an XState action may end with its params. */
static void describe_call(Label *label, const char *name) {
  const char *close = strrchr(name, ')');
  phrase(label, "", name, close && !close[1] ? "" : "()");
}

static void describe_actions(Label *label, throng_actions actions);

static void describe_send(Label *label, const throng_action *send) {
  phrase(label, send->kind == THRONG_RAISE ? "raise " : "send ",
         send->event ? send->event : send->event_expr, "");
  phrase(label, " to ", send->to_host ? "host" : send->to_expr, "");
  rephrase(label, " after ", tg_original_delay(send->delay_expr, send->where),
           send->delay ? send->delay : send->delay_expr, "");
}

static void describe_branches(Label *label, const throng_action *action) {
  phrase(label, "if ", action->expr, " {");
  describe_actions(label, action->then);
  if (action->otherwise.count) tg_label(label, "} else {");
  describe_actions(label, action->otherwise);
  tg_label(label, "}");
}

static void describe_action(Label *label, const throng_action *action) {
  switch (action->kind) {
  case THRONG_ASSIGN:
    tg_label(label, action->column);
    phrase(label, " = ", action->expr, "");
    break;
  case THRONG_RAISE:
  case THRONG_SEND: describe_send(label, action); break;
  case THRONG_CANCEL:
    phrase(label, "cancel ", action->id ? action->id : action->id_expr, "");
    break;
  case THRONG_IF: describe_branches(label, action); break;
  case THRONG_LOG:
    tg_label(label, "log");
    phrase(label, " ", action->label ? action->label : action->expr, "");
    break;
  case THRONG_CALL: describe_call(label, action->name); break;
  case THRONG_DESPAWN:
    tg_label(label, "despawn");
    phrase(label, " ", action->expr, "");
    break;
  }
}

static void describe_actions(Label *label, throng_actions actions) {
  const char *separator = "";
  for (size_t i = 0; i < actions.count && label->room; i++) {
    if (tg_serves_actors(&actions.items[i])) continue;
    tg_label(label, separator);
    separator = "; ";
    describe_action(label, &actions.items[i]);
  }
}

static bool has_any_to_show(throng_actions actions) {
  for (size_t i = 0; i < actions.count; i++)
    if (!tg_serves_actors(&actions.items[i])) return true;
  return false;
}

static bool describe_answer(Label *label, const char *event) {
  static const char *const kinds[][2] = {
      {ACTOR_DONE, "done: "}, {ACTOR_ERROR, "error: "}, {ACTOR_SNAPSHOT, "snapshot: "}};
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
    Excerpt id = tg_original_answer(event, kinds[i][0]);
    if (!id.start) continue;
    rephrase(label, kinds[i][1], id, event, "");
    return true;
  }
  return false;
}

static void describe_event(Label *label, const throng_chart *chart,
                           const throng_transition_info *about) {
  const char *event = about->desc->event;
  Excerpt key = tg_original_after(chart, about->source, event);
  if (key.start)
    rephrase(label, "after ", key, event,
             key.start + strspn(key.start, "0123456789.") >= key.end ? "ms" : "");
  else if (tg_is_on_done(chart, about))
    tg_label(label, "onDone");
  else if (!describe_answer(label, event))
    tg_label_unquoted(label, event);
}

static void describe_trigger(Label *label, const throng_chart *chart,
                             const throng_transition_info *about) {
  const throng_transition_desc *desc = about->desc;
  static const char *const resets[] = {NULL, "source", "target", "both"};
  const char *delay = desc->after ? desc->after : desc->after_expr;
  const char *cond =
      is_implied(desc->where) ? "all regions are done" : tg_original_cond(desc->cond);
  if (desc->event) describe_event(label, chart, about);
  rephrase(label, " after ", tg_original_delay(desc->after_expr, desc->where), delay, "");
  if (!desc->event && !delay && !desc->cond) tg_label(label, "always");
  rephrase(label, " [", tg_original_guard(cond), cond, "]");
  phrase(label, " (weight ", desc->weight, ")");
  phrase(label, " (reset ", resets[desc->reset], ")");
}

static void describe_effect(Label *label, throng_actions actions) {
  if (has_any_to_show(actions)) tg_label(label, " / ");
  describe_actions(label, actions);
}

void tg_caption_transition(const Picture *picture, const throng_transition_info *about) {
  Text *text = picture->text;
  const throng_transition_desc *desc = about->desc;
  Label trigger = {text, NAME_ROOM};
  tg_write(text, "label=<");
  describe_trigger(&trigger, picture->chart, about);
  tg_end_label(&trigger);
  if (has_any_to_show(desc->actions)) {
    tg_write(text, "<br/>" SMALL_PRINT);
    describe_effect(&(Label){text, LINE_ROOM}, desc->actions);
    tg_write(text, "</font>");
  }
  tg_write(text, ">");
}

/* The lines under a state's name. */
typedef struct {
  Text *text;
  size_t count;
} Lines;

/* Graphviz keeps a cell's id only if the cell has an anchor, and this one leads nowhere. */
static Label begin_line(Lines *lines, throng_transition transition) {
  if (++lines->count > MOST_LINES) return (Label){0};
  tg_write(lines->text, "<tr><td align=\"left\" balign=\"left\"");
  if (transition)
    tg_write_format(lines->text, " id=\"t%u\" href=\"\" title=\"transition\"", transition);
  tg_write(lines->text, ">" SMALL_PRINT);
  return (Label){lines->text, LINE_ROOM};
}

static void end_line(Label *line) {
  if (!line->text) return;
  tg_end_label(line);
  tg_write(line->text, "</font></td></tr>");
}

static void list_actions(Lines *lines, const char *when, throng_actions actions) {
  if (!has_any_to_show(actions)) return;
  Label line = begin_line(lines, 0);
  tg_label(&line, when);
  describe_effect(&line, actions);
  end_line(&line);
}

static void list_actors(Lines *lines, throng_actions entry) {
  for (size_t i = 0; i < entry.count; i++) {
    Invocation actor = tg_original_invoke(&entry.items[i]);
    if (!actor.id) continue;
    Label line = begin_line(lines, 0);
    tg_label(&line, "invoke ");
    tg_label_unquoted(&line, actor.src);
    phrase(&line, " as ", actor.id, "");
    end_line(&line);
  }
}

static void list_behaviour(Lines *lines, const throng_chart *chart, throng_state id) {
  const throng_state_desc *desc = throng_state_about(chart, id)->desc;
  for (size_t i = 0; i < desc->components.count; i++) {
    const throng_component *component = &desc->components.items[i];
    Label line = begin_line(lines, 0);
    phrase(&line, component->while_inactive ? "while inactive / " : "while active / ",
           component->column, " = ");
    tg_label(&line, component->expr);
    end_line(&line);
  }
  list_actions(lines, "entry", tg_original_actions(chart, id, desc->on_entry));
  list_actors(lines, desc->on_entry);
  list_actors(lines, desc->initial_actions);
  list_actions(lines, is_history(desc->kind) ? "default" : "initial",
               tg_original_actions(chart, id, desc->initial_actions));
  list_actions(lines, "update", desc->on_update);
  list_actions(lines, "exit", tg_original_actions(chart, id, desc->on_exit));
  if (!desc->defer) return;
  Label line = begin_line(lines, 0);
  phrase(&line, "", desc->defer, " / defer");
  end_line(&line);
}

static void list_transitions(Lines *lines, const Picture *picture, throng_state id) {
  throng_ids own = transitions_of(picture->chart, id);
  for (uint32_t i = 0; i < own.count; i++) {
    const throng_transition_info *about = throng_transition_about(picture->chart, own.items[i]);
    bool is_plumbing = is_implied(about->desc->where) && !about->targets.count;
    if (is_plumbing || tg_has_arrows(picture, about)) continue;
    Label line = begin_line(lines, own.items[i]);
    describe_trigger(&line, picture->chart, about);
    if (line.text && about->targets.count) line.room += LINE_ROOM;
    for (uint32_t t = 0; t < about->targets.count; t++)
      phrase(&line, t ? ", " : " " ARROW " ",
             throng_state_about(picture->chart, about->targets.items[t])->name, "");
    describe_effect(&line, about->desc->actions);
    end_line(&line);
  }
}

/* The box around a state already says what a name such as PARENT.NAME repeats. */
static const char *short_name(const throng_chart *chart, const throng_state_info *state) {
  const char *name = state->name;
  const throng_state_info *outer = state;
  while ((outer = throng_state_about(chart, outer->parent))) {
    size_t length = strlen(outer->name);
    if (strncmp(name, outer->name, length) == 0 && name[length] == '.' && name[length + 1])
      return name + length + 1;
  }
  return name;
}

static void write_heading(Text *text, const char *words) {
  Label heading = {text, NAME_ROOM};
  tg_write(text, "<tr><td><b>");
  tg_label(&heading, words ? words : "");
  tg_end_label(&heading);
  tg_write(text, "</b></td></tr>");
}

void tg_caption_state(const Picture *picture, throng_state id) {
  Text *text = picture->text;
  const throng_chart *chart = picture->chart;
  const throng_state_info *state = throng_state_about(chart, id);
  Lines lines = {text};
  tg_write(text, TABLE);
  if (!state) {
    write_heading(text, throng_chart_about(chart)->name);
    throng_actions initial = throng_chart_about(chart)->desc->initial_actions;
    list_actions(&lines, "initial", tg_original_actions(chart, id, initial));
    list_actors(&lines, initial);
  } else if (is_history(state->kind)) {
    write_heading(text, state->kind == THRONG_DEEP_HISTORY ? "H*" : "H");
    Label line = begin_line(&lines, 0);
    tg_label(&line, short_name(chart, state));
    end_line(&line);
  } else {
    write_heading(text, short_name(chart, state));
  }
  if (state) list_behaviour(&lines, chart, id);
  list_transitions(&lines, picture, id);
  if (lines.count > MOST_LINES)
    tg_write_format(text, "<tr><td>" SMALL_PRINT "and %zu more</font></td></tr>",
                    lines.count - MOST_LINES);
  tg_write(text, "</table>>");
}
