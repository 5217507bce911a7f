/* Events: every name that the chart mentions, which of them each descriptor matches, and the layout
   of their payloads. An event that is not declared has the fields that the chart reads or sends. */
#include "base/symbols.h"
#include "chart/compiler.h"

#include <string.h>

static void check_new_event(Compiler *c, const char *name, size_t length) {
  if (c->events.count <= MAX_EVENTS && length <= MAX_NAME) return;
  c->trial = false;
  if (length > MAX_NAME)
    tg_fail(c, THRONG_PROBLEM_LIMIT, c->builder->chart.where,
            "the name '%.40s...' is longer than %d bytes", name, MAX_NAME);
  else
    tg_fail(c, THRONG_PROBLEM_LIMIT, c->builder->chart.where, "the chart has more than %d events",
            MAX_EVENTS);
  tg_stop_compiling(c);
}

throng_event tg_mention_event(Compiler *c, const char *name, size_t length) {
  MapEntry *entry = tg_map_entry(&c->chart->arena, &c->chart->event_ids, name, length);
  if (!entry->id) {
    check_new_event(c, entry->key, length);
    entry->id = c->events.count;
    PUSH(&c->scratch, c->events, (EventDraft){.name = entry->key});
    c->learned = true;
  }
  return entry->id;
}

bool tg_check_event_name(Compiler *c, const char *name, throng_location where) {
  if (is_blank(name))
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, where, "the event has no name");
  else if (strchr(name, '*'))
    tg_fail(c, THRONG_PROBLEM_SYNTAX, where, "the event name '%.80s' has a *", name);
  else
    return true;
  return false;
}

/* More fields than this could not fit a payload, which is reported. */
const FieldDraft *tg_add_field(Compiler *c, FieldDrafts *fields, const char *name,
                               throng_type type) {
  if (fields->count > MAX_PAYLOAD) return NULL;
  FieldDraft field = {name, NEW(&c->scratch, Variable, 1)};
  field.variable->type = type;
  tg_track_variable(c, field.variable);
  PUSH(&c->scratch, *fields, field);
  return &fields->items[fields->count - 1];
}

const FieldDraft *tg_mention_field(Compiler *c, FieldDrafts *fields, bool may_add,
                                   const char *name) {
  tg_spend(&c->scratch, 10 + fields->count * (10 + (fields->count ? strlen(name) / 8 : 0)));
  for (uint32_t i = 0; i < fields->count; i++)
    if (!strcmp(fields->items[i].name, name)) return &fields->items[i];
  return may_add ? tg_add_field(c, fields, name, THRONG_INFERRED) : NULL;
}

static void declare_field(Compiler *c, EventDraft *event, const throng_field_desc *field,
                          throng_location where) {
  if (!tg_check_variable(c, "field", field->name, field->type, where)) return;
  if (tg_mention_field(c, &event->fields, false, field->name) ||
      tg_mention_field(c, &event->fields, false, tg_component_name(c, field->name, 0)))
    tg_fail(c, THRONG_PROBLEM_DUPLICATE, where, "the event '%s' has two fields called '%s'",
            event->name, field->name);
  else if (!dimensions_of(field->type))
    tg_add_field(c, &event->fields, field->name, field->type);
  for (uint32_t i = 0; i < dimensions_of(field->type); i++)
    tg_add_field(c, &event->fields, tg_component_name(c, field->name, i), THRONG_F32);
}

static void declare_event(Compiler *c, const throng_event_desc *desc) {
  if (!tg_check_event_name(c, desc->name, desc->where)) return;
  throng_event id = tg_mention_event(c, desc->name, strlen(desc->name));
  EventDraft *event = &c->events.items[id];
  if (event->declared) {
    tg_fail(c, THRONG_PROBLEM_DUPLICATE, desc->where, "the event '%s' is declared twice",
            desc->name);
    return;
  }
  event->declared = true;
  event->is_local = desc->local;
  for (size_t i = 0; i < MIN(desc->fields.count, MAX_PAYLOAD + 1); i++)
    declare_field(c, event, &desc->fields.items[i],
                  place_or(desc->fields.items[i].where, desc->where));
}

/* "a.*" and "a." mean the same as "a". */
static Slice descriptor_name(Compiler *c, const TransitionPart *part, ListedName listed) {
  Slice word = listed.name;
  if (listed.is_quoted && word.length) return tg_event_named(c, part->subchart, word);
  if (word.length > 1 && !memcmp(word.start + word.length - 2, ".*", 2)) word.length--;
  if (word.length && word.start[word.length - 1] == '.') word.length--;
  return word.length && !tg_slice_is(word, "*") ? tg_event_named(c, part->subchart, word)
                                                : (Slice){"*", 1};
}

static void declare_descriptors(Compiler *c, const TransitionPart *part) {
  const char *list = part->desc.event;
  for (ListedName listed; tg_next_name(c, &list, &listed);) {
    Slice name = descriptor_name(c, part, listed);
    if ((name.length > 1 || listed.is_quoted) && memchr(name.start, '*', name.length))
      tg_fail(c, THRONG_PROBLEM_SYNTAX, part->desc.where,
              "in '%.*s', a * may only stand alone or at the end after a dot",
              SLICE_ARGUMENTS(listed.name));
    throng_event id = tg_mention_event(c, name.start, name.length);
    if (listed.is_exact)
      tg_map_entry(&c->chart->arena, &c->chart->exact_events, name.start, name.length);
    else
      c->events.items[id].is_descriptor = true;
  }
}

static bool is_exact(const Compiler *c, const char *name) {
  return tg_map_find(&c->chart->exact_events, name, strlen(name)) != NULL;
}

/* An event that is matched exactly cannot stand for longer names, so "NAME.*" does. */
static void add_stand_ins(Compiler *c) {
  for (throng_event id = 1; id < c->events.count; id++) {
    const char *name = c->events.items[id].name;
    if (!c->events.items[id].is_descriptor || !is_exact(c, name)) continue;
    const char *longer = tg_arena_join(&c->scratch, name, "*");
    throng_event stand_in = tg_mention_event(c, longer, strlen(longer));
    tg_map_entry(&c->chart->arena, &c->chart->exact_events, name, strlen(name))->id = stand_in;
  }
}

void tg_declare_events(Compiler *c) {
  const throng_builder *builder = c->builder;
  PUSH(&c->scratch, c->events, (EventDraft){.name = "", .declared = true});
  for (uint32_t i = 0; i < builder->events.count; i++)
    declare_event(c, &builder->events.items[i].desc);
  for (uint32_t i = 0; i < c->transitions.count; i++)
    if (!c->chart->transitions.items[i].starts_timer)
      declare_descriptors(c, c->transitions.items[i]);
  add_stand_ins(c);
}

static throng_event next_prefix(const Compiler *c, throng_event id) {
  const char *name = c->events.items[id].name, *dot = strrchr(name, '.');
  if (!strcmp(name, "*")) return 0;
  return tg_match_prefix(&c->chart->event_ids, NULL, name, dot ? (size_t)(dot - name) : 0);
}

/* The payload starts as that of the declared prefix, so one struct serves both. */
static void inherit_fields(Compiler *c, EventDraft *event, FieldDrafts inherited) {
  FieldDrafts own = event->fields;
  event->inherits = true;
  event->fields = (FieldDrafts){0};
  for (uint32_t i = 0; i < inherited.count; i++)
    PUSH(&c->scratch, event->fields, inherited.items[i]);
  for (uint32_t i = 0; i < own.count; i++)
    tg_mention_field(c, &event->fields, true, own.items[i].name);
}

/* Returns whether any descriptor matches the event. */
static bool link_event(Compiler *c, throng_event id) {
  EventDraft *event = &c->events.items[id];
  bool handled = is_exact(c, event->name);
  tg_spend_on_prefixes(c, event->name);
  for (throng_event at = id; at; at = next_prefix(c, at)) {
    EventDraft *prefix = &c->events.items[at];
    if (at != id && tg_is_done_of_subchart(c, prefix->name))
      continue; /* a state inside it is done */
    if (prefix->is_descriptor) PUSH(c->pool.arena, prefix->matches, id);
    handled |= prefix->is_descriptor;
    if (prefix->declared && !event->declared && !event->inherits)
      inherit_fields(c, event, prefix->fields);
  }
  return handled;
}

static throng_field field_id(Compiler *c, const char *name, throng_type type) {
  uint64_t key[] = {throng_symbol_of(name), type};
  MapEntry *entry = tg_map_entry(&c->scratch, &c->field_ids, key, sizeof key);
  if (!entry->id) entry->id = ++c->chart->field_count;
  return entry->id;
}

throng_event_info tg_lay_out_payload(Compiler *c, const char *name, FieldDrafts fields) {
  throng_field_info *infos = NEW(c->pool.arena, throng_field_info, fields.count);
  size_t size = 0, alignment = 1;
  for (uint32_t i = 0; i < fields.count; i++) {
    const char *field = tg_share(&c->pool, fields.items[i].name, strlen(fields.items[i].name));
    throng_type type = type_of(fields.items[i].variable);
    size_t offset = round_up(size, throng_type_size(type));
    infos[i] =
        (throng_field_info){field, c->trial ? 0 : field_id(c, field, type), type, (uint32_t)offset};
    size = offset + throng_type_size(type);
    alignment = MAX(alignment, throng_type_size(type));
  }
  size = round_up(size, alignment);
  if (size > MAX_PAYLOAD)
    tg_fail(c, THRONG_PROBLEM_LIMIT, c->builder->chart.where,
            "the payload of '%s' is larger than %d bytes (an event that is not declared also gets "
            "each field that entry, exit or eventless code reads)",
            name, MAX_PAYLOAD);
  return (throng_event_info){name, infos, fields.count, (uint32_t)size, false};
}

static void match_descriptors(Compiler *c, Transition *transition, const TransitionPart *part) {
  const char *list = part->desc.event;
  Ids *events = &transition->events;
  *events = (Ids){0};
  for (ListedName listed; tg_next_name(c, &list, &listed);) {
    Slice name = descriptor_name(c, part, listed);
    throng_event id = map_id(&c->chart->event_ids, name.start, name.length);
    Ids matches = listed.is_exact ? (Ids){.items = &id, .count = 1} : c->events.items[id].matches;
    bool is_shared = !events->count && !listed.is_exact;
    if (is_shared) *events = (Ids){matches.items, matches.count, matches.count};
    for (uint32_t i = 0; !is_shared && i < matches.count; i++)
      PUSH(c->pool.arena, *events, matches.items[i]);
  }
}

/* Every lane's payload must be aligned for any field, and for what may follow it. */
static uint32_t padded_payload_size(const throng_chart *chart, uint32_t largest) {
  return (uint32_t)round_up(largest,
                            largest > 4 || chart->reads_name || chart->reads_origin ? 8 : 4);
}

void tg_link_events(Compiler *c) {
  throng_chart *chart = c->chart;
  uint32_t largest = 0;
  chart->about.events = c->events.count - 1;
  chart->events = NEW(c->pool.arena, throng_event_info, c->events.count);
  chart->event_names = NEW(c->pool.arena, throng_symbol, c->events.count);
  for (throng_event id = 1; id < c->events.count; id++) c->events.items[id].matches = (Ids){0};
  for (throng_event id = 1; id < c->events.count; id++) {
    bool handled = link_event(c, id);
    const EventDraft *event = &c->events.items[id];
    chart->events[id] = tg_lay_out_payload(c, event->name, event->fields);
    chart->events[id].handled = handled;
    throng_event prefix = c->trial ? 0 : next_prefix(c, id);
    chart->events[id].prefix = strcmp(c->events.items[prefix].name, "*") ? prefix : 0;
    chart->event_names[id] = remember_symbol(&chart->arena, &chart->symbols, event->name);
    largest = MAX(largest, chart->events[id].payload_size);
  }
  chart->payload_size = padded_payload_size(chart, largest);
  for (uint32_t i = 0; i < chart->transitions.count; i++)
    match_descriptors(c, &chart->transitions.items[i], c->transitions.items[i]);
}

void tg_index_fields(Compiler *c) {
  throng_chart *chart = c->chart;
  if ((uint64_t)chart->field_count * chart->about.events > MAX_FIELDS_TIMES_EVENTS) {
    tg_fail(c, THRONG_PROBLEM_LIMIT, c->builder->chart.where,
            "the chart has too many events with fields of their own: its events times its "
            "different fields come to more than %d",
            MAX_FIELDS_TIMES_EVENTS);
    return;
  }
  chart->fields = NEW(&chart->arena, Field, chart->field_count + 1);
  for (throng_field id = 1; id <= chart->field_count; id++) {
    uint16_t *offsets = chart->fields[id].offsets =
        NEW(&chart->arena, uint16_t, chart->about.events + 1);
    for (throng_event event = 0; event <= chart->about.events; event++)
      offsets[event] = (uint16_t)chart->payload_size;
  }
  for (throng_event event = 1; event <= chart->about.events; event++) {
    for (uint32_t i = 0; i < chart->events[event].field_count; i++) {
      const throng_field_info *field = &chart->events[event].fields[i];
      chart->fields[field->id].type = field->type;
      chart->fields[field->id].offsets[event] = (uint16_t)field->offset;
    }
  }
}
