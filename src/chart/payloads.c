/* Reading the current event: its name, its origin and its fields. */
#include "chart/expression.h"

#include <string.h>

void tg_note_event_dependence(Parser *p) {
  if (p->scope.place == IN_EVENTLESS_GUARD && !p->c->chart->polls_event)
    p->c->chart->polls_event = p->c->learned = true;
}

static const Expr *load_payload(Parser *p, throng_type type, uint32_t offset) {
  throng_chart *chart = p->c->chart;
  chart->reads_any_event |= !p->scope.events;
  tg_note_event_dependence(p);
  return tg_expr(p->pool, (Expr){.kind = EXPR_LOAD,
                                 .type = type,
                                 .store = chart->payload_store,
                                 .offset = offset,
                                 .traits = READS_EVENT});
}

static Operand event_name(Parser *p) {
  throng_chart *chart = p->c->chart;
  if (p->scope.events && !p->scope.events->count) return tg_string(p, "");
  if (!chart->reads_name) chart->reads_name = p->c->learned = true;
  return (Operand){.expr = load_payload(p, THRONG_SYMBOL, chart->payload_size)};
}

static Operand event_origin(Parser *p) {
  throng_chart *chart = p->c->chart;
  if (p->scope.events && !p->scope.events->count)
    return (Operand){.expr = tg_constant(p->pool, THRONG_AGENT, (Value){0})};
  if (!chart->reads_origin) chart->reads_origin = p->c->learned = true;
  return (Operand){.expr = load_payload(p, THRONG_AGENT, origin_offset(chart))};
}

/* One place where a field lies, and the events that have it there. */
typedef struct {
  const throng_field_info *field;
  Ids events;
} Placement;

typedef struct {
  LIST(Placement) placements;
  Variable *untyped;
  throng_type known; /* in the events where it has a type */
  bool sometimes_absent;
} FieldRead;

static void add_placement(Compiler *c, FieldRead *read, throng_event event,
                          const throng_field_info *field) {
  uint32_t at = 0;
  for (; at < read->placements.count; at++) {
    const throng_field_info *other = read->placements.items[at].field;
    if (other->type == field->type && other->offset == field->offset) break;
  }
  tg_spend(&c->scratch, UINT64_C(3) * at);
  if (at == read->placements.count) PUSH(&c->scratch, read->placements, (Placement){field});
  PUSH(&c->scratch, read->placements.items[at].events, event);
}

static uint32_t events_in_scope(const Parser *p) {
  return p->scope.events ? p->scope.events->count : p->c->chart->about.events + 1;
}

static throng_event event_in_scope(const Parser *p, uint32_t index) {
  return p->scope.events ? p->scope.events->items[index] : index;
}

static FieldRead find_field(Parser *p, const char *name) {
  Compiler *c = p->c;
  FieldRead read = {0};
  for (uint32_t i = 0; i < events_in_scope(p); i++) {
    throng_event id = event_in_scope(p, i);
    EventDraft *event = &c->events.items[id];
    const FieldDraft *draft = tg_mention_field(c, &event->fields, !event->declared, name);
    const throng_field_info *field = tg_field_named(&c->chart->events[id], name);
    c->learned |= draft && !field;
    if (draft && !draft->variable->type) read.untyped = draft->variable;
    if (draft && draft->variable->type) tg_suggest_type(&read.known, draft->variable->type);
    if (field) add_placement(c, &read, id, field);
    read.sometimes_absent |= !field;
  }
  return read;
}

/* Events that are read in one place mean the same by a field. */
static void spread_type(Parser *p, const char *name, throng_type type) {
  for (uint32_t i = 0; i < events_in_scope(p); i++) {
    FieldDrafts *fields = &p->c->events.items[event_in_scope(p, i)].fields;
    const FieldDraft *field = tg_mention_field(p->c, fields, false, name);
    if (field && !field->variable->type) tg_suggest_type(&field->variable->assigned, type);
  }
}

/* A field that the events lack reads 0, but a near miss of one that they have is a typo. */
static Operand absent_field(Parser *p, const char *name) {
  throng_suggestion nearest = {.name = name};
  Operand zero = {tg_literal(p, 0).expr, .is_literal = true, .is_null = true};
  if (p->c->trial) return zero;
  for (throng_event id = 1; id <= p->c->chart->about.events; id++) {
    tg_spend(&p->c->scratch, 3 + UINT64_C(10) * p->c->chart->events[id].field_count);
    if (tg_field_named(&p->c->chart->events[id], name)) return zero;
  }
  for (uint32_t i = 0; i < events_in_scope(p); i++) {
    const throng_event_info *event = &p->c->chart->events[event_in_scope(p, i)];
    tg_spend(&p->c->scratch, event->field_count * tg_steps_to_compare(name));
    for (uint32_t f = 0; f < event->field_count; f++)
      throng_suggest(&nearest, event->fields[f].name);
  }
  if (!nearest.best) return zero;
  return tg_reject(p, THRONG_PROBLEM_UNKNOWN, "no event has a field '%s'%s", name,
                   tg_hint(p->c, &nearest));
}

static Operand event_is_among(Parser *p, Ids ids) {
  uint8_t *events = NEW(&p->c->scratch, uint8_t, p->c->chart->about.events + 1);
  for (uint32_t i = 0; i < ids.count; i++) events[ids.items[i]] = true;
  p->c->chart->tracks_event |= !p->c->trial;
  Expr test = {.kind = EXPR_EVENT_IN,
               .type = THRONG_BOOL,
               .events = tg_share(p->pool, events, p->c->chart->about.events + 1),
               .traits = READS_EVENT};
  return (Operand){.expr = tg_expr(p->pool, test)};
}

static Operand event_field(Parser *p, const char *name) {
  FieldRead read = find_field(p, name);
  if (read.untyped && read.known) spread_type(p, name, read.known);
  if (!read.placements.count) return absent_field(p, name);
  Operand value = {0};
  if (read.sometimes_absent)
    value.expr = tg_constant(p->pool, read.placements.items[0].field->type, (Value){0});
  for (uint32_t i = 0; i < read.placements.count; i++) {
    const Placement *place = &read.placements.items[i];
    Operand here = {.expr = load_payload(p, place->field->type, place->field->offset)};
    if (value.expr && value.expr->type != here.expr->type &&
        !(is_number(value.expr->type) && is_number(here.expr->type)))
      return tg_reject(p, THRONG_PROBLEM_TYPE,
                       "the field '%s' is %s in one event and %s in another", name,
                       throng_type_name(value.expr->type), throng_type_name(here.expr->type));
    value = value.expr ? tg_choice(p, event_is_among(p, place->events), here, value) : here;
  }
  value.untyped = read.untyped;
  return value;
}

static bool has_field(const Parser *p, const char *name) {
  for (uint32_t i = 0; i < events_in_scope(p); i++)
    if (tg_mention_field(p->c, &p->c->events.items[event_in_scope(p, i)].fields, false, name))
      return true;
  return false;
}

static Operand field_or_vector(Parser *p, const char *name) {
  Operand parts[3];
  uint32_t count = 0;
  for (; count < LENGTH(parts) && has_field(p, tg_component_name(p->c, name, count)); count++)
    parts[count] = event_field(p, tg_component_name(p->c, name, count));
  return count > 1 ? tg_vector(p, parts, count) : event_field(p, name);
}

/* .NAME or ['NAME'], or else "". */
static const char *accept_key(Parser *p) {
  if (!tg_accept(p, "[")) return tg_accept_member(p);
  if (p->token.kind != TOKEN_STRING) return "";
  const char *key = p->token.string;
  tg_advance(p);
  tg_expect(p, "]");
  return key;
}

/* A read that any event may run looks at them all, so each round does that once for a field. */
static Operand remembered_field(Parser *p, const char *name) {
  Compiler *c = p->c;
  if (p->scope.events || p->scope.place == IN_EVENTLESS_GUARD) return field_or_vector(p, name);
  const MapEntry *known = tg_map_find(&c->field_reads, name, strlen(name));
  if (known) return *(const Operand *)known->pointer;
  Operand value = field_or_vector(p, name);
  const Operand *kept = tg_arena_copy(&c->scratch, &value, 1, sizeof value);
  if (!p->failed) tg_map_entry(&c->scratch, &c->field_reads, name, strlen(name))->pointer = kept;
  return value;
}

Operand tg_event_member(Parser *p) {
  if (p->scope.place == IN_INITIAL_VALUE)
    return tg_reject(p, THRONG_PROBLEM_STRUCTURE, "an initial value cannot depend on an event");
  const char *member = accept_key(p);
  if (!strcmp(member, "name")) return event_name(p);
  if (!strcmp(member, "origin")) return event_origin(p);
  const char *field = strcmp(member, "data") == 0 ? accept_key(p) : "";
  if (*field) return remembered_field(p, field);
  return tg_reject(p, THRONG_PROBLEM_UNSUPPORTED,
                   "of _event, only _event.name, _event.origin and _event.data.FIELD can be read");
}
