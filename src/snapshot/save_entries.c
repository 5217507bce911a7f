/* What only some agents have: messages of all kinds, ties, requests and disabled states. They are
   saved agent by agent, so that the size of a block leaves no trace. */
#include "snapshot/checksum.h"
#include "snapshot/writer.h"
#include "step/letters.h"

void tg_put_message(Writer *w, const throng_chart *chart, Entry entry, const uint8_t *payload) {
  const throng_event_info *event = &chart->events[entry.event];
  uint8_t fields[MAX_PAYLOAD] = {0};
  for (uint32_t i = 0; i < event->field_count; i++) {
    size_t size = throng_type_size(event->fields[i].type);
    if (payload) memcpy(fields + entry.size, payload + event->fields[i].offset, size);
    tg_canonicalise(event->fields[i].type, fields + entry.size, 1);
    entry.size += size;
  }
  if (entry.name == chart->event_names[entry.event]) entry.name = 0;
  entry.data = fields;
  tg_put_entry(w, &entry);
}

static void put_with_trailer(Writer *w, const Roster *roster, Entry entry, const uint8_t *payload) {
  Trailer trailer = read_trailer(roster, payload);
  if (!entry.name) entry.name = trailer.name;
  entry.origin = trailer.origin;
  entry.state = trailer.scope;
  tg_put_message(w, roster->chart, entry, payload);
}

void tg_put_envelope(Writer *w, const Roster *roster, uint32_t block, const uint8_t *envelope) {
  Item header = header_at(envelope);
  Entry entry = {ENTRY_MAIL, .agent = agent_in(roster, block * BLOCK_LANES + lane_of(header)),
                 .event = tag_of(header)};
  put_with_trailer(w, roster, entry, envelope + sizeof header);
}

/* The things of one block, chained by lane in the order that they were added. */
typedef struct {
  const void *thing;
  uint32_t next;
} Link;

typedef struct {
  LIST(Link) links; /* from 1 */
  uint32_t first[BLOCK_LANES], last[BLOCK_LANES];
} Chains;

static void clear_chains(Arena *arena, Chains *chains) {
  if (chains->links.count > 1) memset(chains->first, 0, sizeof chains->first);
  chains->links.count = 0;
  PUSH(arena, chains->links, (Link){0});
}

static void chain(Arena *arena, Chains *chains, uint32_t lane, const void *thing) {
  uint32_t number = chains->links.count;
  PUSH(arena, chains->links, (Link){thing});
  *(chains->first[lane] ? &chains->links.items[chains->last[lane]].next : &chains->first[lane]) =
      number;
  chains->last[lane] = number;
}

static void chain_mail(const Saving *saving, Chains *chains, const Buffer *mail) {
  for (size_t at = 0; mail && at < mail->size; at += envelope_size(saving->roster->plan))
    chain(&saving->w->attempt.arena, chains, lane_of(header_at(mail->data + at)), mail->data + at);
}

static void chain_all_mail(const Saving *saving, Chains *chains, uint32_t block) {
  clear_chains(&saving->w->attempt.arena, chains);
  chain_mail(saving, chains, &saving->roster->blocks[block].held_mail);
  chain_mail(saving, chains, &saving->roster->inboxes[block]);
  for (size_t i = 0; i < sender_count(saving->population); i++)
    chain_mail(saving, chains, inbox_of(sender_at(saving->population, i), block));
}

static void save_letter(const Saving *saving, Entry entry, const Letter *letter, uint32_t slot) {
  entry.detail = letter->destination;
  entry.other = letter->receiver;
  if (entry.kind == ENTRY_TIE) {
    entry.state = letter->event;
    tg_put_entry(saving->w, &entry);
    return;
  }
  entry.event = letter->event;
  entry.name = letter->name;
  entry.id = letter->id;
  entry.time =
      entry.kind == ENTRY_DELAYED ? saved_time_left(saving->roster, slot, letter->deadline) : 0;
  put_with_trailer(saving->w, saving->roster, entry, letter->payload);
}

static void save_ring(const Saving *saving, EntryKind kind, uint32_t store, uint32_t slot) {
  const Roster *roster = saving->roster;
  const Mailroom *room = &roster->blocks[slot / BLOCK_LANES].letters;
  uint32_t tail = store ? *(uint32_t *)value_at(roster, store, slot) : 0;
  for (uint32_t at = next_letter(room, tail, 0); at; at = next_letter(room, tail, at))
    save_letter(saving, (Entry){(uint8_t)kind, .agent = agent_in(roster, slot)},
                letter_at(room, at), slot);
}

/* Does a message hold the timer that runs in this slot? Then its source is active. */
static bool holds_message(const Roster *roster, uint32_t timer_slot, uint32_t slot) {
  const throng_chart *chart = roster->chart;
  if (!roster->plan->slots[timer_slot].held_event ||
      tg_deadline_of(roster, timer_slot, slot) == NOT_RUNNING)
    return false;
  for (uint32_t region = 0; region < chart->regions.count; region++) {
    const State *state =
        id_at(roster, region, slot) ? &chart->states[leaf_at(roster, region, slot)] : NULL;
    for (; state; state = outward(chart, state))
      for (uint32_t i = 0; i < state->timers.count; i++)
        if (state->timers.items[i].slot == timer_slot)
          return state->timers.items[i].waits_for_message;
  }
  return false;
}

static void save_timed_messages(const Saving *saving, uint32_t slot) {
  const Roster *roster = saving->roster;
  for (uint32_t i = 0; i < roster->chart->slots.count; i++) {
    if (!holds_message(roster, i, slot)) continue;
    const Slot *about = &roster->plan->slots[i];
    Entry entry = {ENTRY_TIMED, .agent = agent_in(roster, slot), .target = i + 1,
                   .event = *(uint16_t *)value_at(roster, about->held_event, slot)};
    put_with_trailer(saving->w, roster, entry, value_at(roster, about->held_payload, slot));
  }
}

static void save_control(const Saving *saving, uint32_t slot) {
  const Roster *roster = saving->roster;
  const FeatureStores *extra = &roster->plan->extra;
  throng_agent agent = agent_in(roster, slot);
  if (has_bit(roster->blocks[slot / BLOCK_LANES].requested, slot % BLOCK_LANES))
    tg_put_entry(saving->w, &(Entry){ENTRY_REQUEST, .agent = agent,
                                     .state = *(uint16_t *)value_at(roster, extra->request, slot)});
  for (uint32_t w = 0; extra->disabled && w <= roster->chart->about.states / 32; w++)
    for (uint32_t flags = *(uint32_t *)value_at(roster, extra->disabled + w, slot); flags;
         flags &= flags - 1)
      tg_put_entry(saving->w,
                   &(Entry){ENTRY_DISABLED, .agent = agent, .state = 32 * w + lowest_bit(flags)});
}

static void save_own_entries(const Saving *saving, uint32_t slot) {
  const Roster *roster = saving->roster;
  save_timed_messages(saving, slot);
  save_ring(saving, ENTRY_DELAYED, roster->chart->sends_store, slot);
  save_ring(saving, ENTRY_DEFERRED, roster->chart->deferred_store, slot);
  save_ring(saving, ENTRY_TIE, roster->plan->extra.ties, slot);
  save_control(saving, slot);
}

static void save_agents(const Saving *saving, Chains *chains) {
  Writer *w = saving->w;
  if (w->digests) w->bytes.size = 0;
  const Roster *roster = saving->roster;
  const throng_chart *chart = roster->chart;
  bool only_mail = !roster->plan->features.flags && !chart->sends_store && !chart->tracks_event;
  for (uint32_t i = 0, chained = UINT32_MAX; i < saving->count; i++) {
    uint32_t slot = saving->slots[i], block = slot / BLOCK_LANES;
    if (block != chained) chain_all_mail(saving, chains, chained = block);
    for (uint32_t at = chains->first[slot % BLOCK_LANES]; at; at = chains->links.items[at].next)
      tg_put_envelope(saving->w, roster, block, chains->links.items[at].thing);
    if (!only_mail) save_own_entries(saving, slot);
    if (!w->digests || !w->bytes.size) continue;
    digest(&w->digests[i], tg_checksum(w->bytes.data, w->bytes.size));
    w->bytes.size = 0;
  }
}

static void save_record(const Saving *saving, const Record *record, const uint8_t *data) {
  const throng_output *output = &record->output;
  if (output->kind == THRONG_OUTPUT_TRANSITION) return; /* tracing must not change the hash */
  Entry entry = {ENTRY_RECORD,   (uint8_t)(output->kind | record->errand << ERRAND_SHIFT),
                 output->event,  output->source,
                 output->target, output->agent,
                 output->origin, output->time,
                 output->name,   output->other};
  if (entry.origin == entry.agent) entry.origin = 0;
  const throng_population *speaker =
      peer_of(saving->roster->peers, first_handle(chart_owner(output, record->errand)));
  if (has_text(output->kind)) {
    entry.data = data;
    entry.size = record->data_size;
    tg_put_entry(saving->w, &entry);
  } else if (speaker) {
    tg_put_message(saving->w, speaker->roster.chart, entry, record->data_size ? data : NULL);
  }
}

/* Between steps, only a dispatch or a despawn leaves any. */
static void save_records(const Saving *saving, Chains *chains, const Block *block) {
  const Record *records = (const Record *)block->records.data;
  if (!block->records.size) return;
  clear_chains(&saving->w->attempt.arena, chains);
  for (size_t i = 0; i < block->records.size / sizeof *records; i++)
    chain(&saving->w->attempt.arena, chains, agent_slot(records[i].output.agent) % BLOCK_LANES,
          &records[i]);
  for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
    for (uint32_t at = chains->first[lane]; at; at = chains->links.items[at].next) {
      const Record *record = chains->links.items[at].thing;
      save_record(saving, record, block->record_data.data + record->data);
    }
  }
}

void tg_save_entries(const Saving *saving) {
  Chains *chains = NEW(&saving->w->attempt.arena, Chains, 1);
  save_agents(saving, chains);
  for (uint32_t block = 0; saving->whole && block < blocks_for(saving->roster->slot_count); block++)
    save_records(saving, chains, &saving->roster->blocks[block]);
  tg_put_entry(saving->w, &(Entry){ENTRY_END});
}
