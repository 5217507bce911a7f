/* From entries to inboxes, letters, requests and records. */
#include "snapshot/loader.h"
#include "step/letters.h"

static void check(const Loader *l, bool sound) { need_sound(l->attempt, sound, "entries"); }

static void map_agent_fields(const Loader *l, Message *message) {
  const throng_event_info *event = &l->chart->events[message->event];
  for (uint32_t i = 0; l->handles && i < event->field_count; i++) {
    if (event->fields[i].type != THRONG_AGENT) continue;
    throng_agent agent = 0;
    memcpy(&agent, message->payload + event->fields[i].offset, sizeof agent);
    agent = tg_map_agent(l, agent);
    memcpy(message->payload + event->fields[i].offset, &agent, sizeof agent);
  }
}

bool tg_decode_message(const Loader *l, const Entry *entry, Message *message) {
  check(l, entry->event < l->saved->events.count &&
               entry->size == l->saved->events.items[entry->event].payload_size);
  const throng_event_info *saved = &l->saved->events.items[entry->event];
  throng_event event = tg_map_event(l, entry->event, entry->name);
  *message = (Message){event,
                       {entry->name ? entry->name : l->event_names[entry->event],
                        tg_map_agent(l, entry->origin), tg_map_state(l, entry->state)}};
  tg_translate_payload(saved, entry->data, &l->chart->events[event], message->payload);
  map_agent_fields(l, message);
  return (event || !entry->event) && (message->trailer.scope || !entry->state);
}

/* With its trailer. False if it is dropped. */
static bool decode(const Loader *l, const Entry *entry, Message *message, bool has_place) {
  bool kept = tg_decode_message(l, entry, message) && has_place;
  if (kept && entry->state) tg_need_feature(l, THRONG_WITH_SCOPES, "scoped messages");
  write_trailer(&l->target->roster, message->payload, message->event, message->trailer);
  l->report->lost_messages += !kept;
  return kept;
}

void tg_load_mail(const Loader *l, const Entry *entry, uint32_t slot) {
  Message message;
  if (!decode(l, entry, &message, true)) return;
  uint8_t *fields = tg_open_envelope(l->target, slot, message.event, message.trailer);
  need_memory(l->attempt, fields);
  memcpy(fields, message.payload, l->chart->payload_size);
}

static void load_timed(const Loader *l, const Entry *entry, const Placement *placement,
                       uint32_t slot) {
  const Roster *roster = &l->target->roster;
  Message message;
  (void)tg_decode_message(l, entry, &message); /* the timer runs on, with or without its event */
  write_trailer(roster, message.payload, message.event, message.trailer);
  for (uint32_t i = 0; placement && i < placement->timers.count; i++) {
    const Slot *about = &roster->plan->slots[placement->timers.items[i].to];
    if (placement->timers.items[i].from->about != entry->target || !about->held_event) continue;
    *(uint16_t *)value_at(roster, about->held_event, slot) = (uint16_t)message.event;
    memcpy(value_at(roster, about->held_payload, slot), message.payload,
           roster->plan->payload_stride);
  }
}

static uint32_t *tail_at(const Loader *l, uint32_t store, uint32_t slot) {
  return (uint32_t *)value_at(&l->target->roster, store, slot);
}

static void file(const Loader *l, uint32_t store, uint32_t slot, const Letter *letter,
                 const Message *message) {
  const Roster *roster = &l->target->roster;
  LetterRoom room = {.bytes = {0}};
  room.letter = *letter;
  room.letter.words = letter_words(roster->plan);
  memcpy(room.bytes + offsetof(Letter, payload), message->payload, roster->plan->payload_stride);
  need_memory(l->attempt, tg_file_letter(roster->allocator, &block_of(l->target, slot)->letters,
                                         tail_at(l, store, slot), &room.letter));
}

void tg_empty_ring(const Roster *roster, uint32_t store, uint32_t slot) {
  if (store)
    tg_remove_all_letters(&roster->blocks[slot / BLOCK_LANES].letters,
                          (uint32_t *)value_at(roster, store, slot));
}

static void load_delayed(const Loader *l, const Entry *entry, const Placement *placement,
                         uint32_t slot) {
  uint32_t store = l->chart->sends_store;
  const Mailroom *room = &block_of(l->target, slot)->letters;
  Message message;
  check(l, placement && entry->time >= 0 && entry->detail >= TO_SELF && entry->detail <= TO_AGENT);
  if (!decode(l, entry, &message, store && !placement->done)) return;
  Letter letter = {.deadline = time_after(l->target->now, entry->time),
                   .name = message.trailer.name,
                   .id = entry->id,
                   .receiver = tg_map_agent(l, entry->other),
                   .destination = entry->detail,
                   .event = (uint16_t)message.event};
  uint32_t tail = *tail_at(l, store, slot);
  check(l, !tail || letter_at(room, tail)->deadline <= letter.deadline);
  file(l, store, slot, &letter, &message);
  const Letter *first = first_letter(room, *tail_at(l, store, slot));
  tg_put_deadline(&l->target->roster, l->chart->slots.count - 1, slot, first->deadline);
}

/* If the chart no longer defers anything, the event's turn has come. */
static void load_deferred(const Loader *l, const Entry *entry, uint32_t slot) {
  uint32_t store = l->chart->deferred_store;
  Message message;
  if (!store)
    tg_load_mail(l, entry, slot);
  else if (decode(l, entry, &message, true))
    file(l, store, slot, &(Letter){.event = (uint16_t)message.event}, &message);
}

static void add_record(const Loader *l, Record record, const void *data) {
  uint8_t *room = tg_file_record(l->target->roster.allocator,
                                 block_of(l->target, agent_slot(record.output.agent)), record);
  need_memory(l->attempt, room);
  if (data) memcpy(room, data, record.data_size);
}

/* A tie to a state that the agent is no longer in is released. */
static void load_tie(const Loader *l, const Entry *entry, const Placement *placement,
                     uint32_t slot) {
  const Roster *roster = &l->target->roster;
  throng_state state = tg_map_state(l, entry->state);
  bool of_agent = entry->detail == TO_AGENT;
  uint64_t tied = of_agent ? tg_map_agent(l, entry->other) : entry->other;
  tg_need_feature(l, THRONG_WITH_TIES, "ties");
  if (!entry->state || (state && placement && has_bit(placement->kept, state))) {
    need_memory(l->attempt, tg_file_tie(roster, slot, state, of_agent ? TO_AGENT : TO_HOST, tied));
    return;
  }
  throng_output output = {THRONG_OUTPUT_RELEASED, .agent = agent_in(roster, slot),
                          .time = l->target->now, .source = state,
                          .other = tied,          .origin = identity_in(roster, slot)};
  add_record(l, (Record){output, .errand = of_agent ? TO_DESPAWN : FOR_HOST}, NULL);
}

static void load_control(const Loader *l, const Entry *entry, uint32_t slot) {
  const Roster *roster = &l->target->roster;
  throng_state state = tg_map_state(l, entry->state);
  if (!state) return;
  if (entry->kind == ENTRY_DISABLED) {
    tg_need_feature(l, THRONG_WITH_DISABLE, "disabled states");
    uint32_t *flags = (uint32_t *)value_at(roster, roster->plan->extra.disabled + state / 32, slot);
    *flags |= 1U << state % 32;
    return;
  }
  tg_need_feature(l, THRONG_WITH_REQUESTS, "requests");
  *(uint16_t *)value_at(roster, roster->plan->extra.request, slot) = (uint16_t)state;
  set_bit(block_of(l->target, slot)->requested, slot % BLOCK_LANES);
  block_of(l->target, slot)->any_requested = true;
}

static const Loader *peer_numbered(const Loader *l, uint32_t number) {
  uint32_t index = 0;
  while (index < l->peer_count && l->peers[index].saved->number != number) index++;
  check(l, index < l->peer_count);
  return &l->peers[index];
}

static void load_record(const Loader *l, Entry entry) {
  Record record = {{(throng_output_kind)(entry.detail % (1 << ERRAND_SHIFT)), .agent = entry.agent,
                    .time = entry.time, .target = entry.target, .other = entry.other,
                    .origin = entry.origin ? entry.origin : entry.agent},
                   .errand = (Errand)(entry.detail >> ERRAND_SHIFT)};
  check(l, !l->handles && record.errand <= TO_DESPAWN &&
               record.output.kind <= THRONG_OUTPUT_RELEASED &&
               agent_population(entry.agent) == l->saved->number &&
               agent_slot(entry.agent) < l->target->roster.slot_count);
  if (has_text(record.output.kind)) {
    check(l, record.errand == FOR_HOST && entry.size && entry.size <= UINT32_MAX &&
                 !entry.data[entry.size - 1]);
    record.data_size = (uint32_t)entry.size;
    add_record(l, record, entry.data);
    return;
  }
  const Loader *owner = peer_numbered(l, chart_owner(&record.output, record.errand));
  Message message;
  (void)tg_decode_message(owner, &entry, &message); /* its name still says what it is */
  record.output.event = message.event;
  record.output.name = message.trailer.name;
  record.output.source = message.trailer.scope;
  if (record.errand != TO_SPAWN) record.output.target = tg_map_state(l, entry.target);
  record.data_size = owner->chart->events[message.event].payload_size;
  add_record(l, record, message.payload);
}

static void load_entry(const Loader *l, const Entry *entry, uint32_t agent) {
  uint32_t slot = slot_for(l, agent);
  switch (entry->kind) {
  case ENTRY_MAIL: tg_load_mail(l, entry, slot); break;
  case ENTRY_TIMED: load_timed(l, entry, l->placements[agent], slot); break;
  case ENTRY_DELAYED: load_delayed(l, entry, l->placements[agent], slot); break;
  case ENTRY_DEFERRED: load_deferred(l, entry, slot); break;
  case ENTRY_TIE: load_tie(l, entry, l->placements[agent], slot); break;
  case ENTRY_REQUEST:
  case ENTRY_DISABLED: load_control(l, entry, slot); break;
  default: check(l, false);
  }
}

void tg_load_entries(Loader *l) {
  Reader r = l->saved->entries;
  uint32_t agent = 0;
  for (Entry entry = tg_take_entry(&r); entry.kind != ENTRY_END; entry = tg_take_entry(&r)) {
    if (entry.kind == ENTRY_RECORD) {
      load_record(l, entry);
      continue;
    }
    while (agent < l->saved->agents && saved_handle(l->saved, agent) != entry.agent) agent++;
    check(l, agent < l->saved->agents);
    load_entry(l, &entry, agent);
  }
}
