/* Sending one message, to one agent or to many. */
#include "lanes/sizes.h"
#include "world/world.h"

#include <string.h>

typedef struct {
  uint8_t bytes[sizeof(Item) + MAX_STRIDE];
} Envelope;

ALWAYS_INLINE uint8_t *write_envelope(const Roster *roster, uint8_t *envelope, uint32_t lane,
                                      throng_event event, Trailer trailer) {
  Item header = make_item(lane, event);
  memcpy(envelope, &header, sizeof header);
  envelope += sizeof header;
  WITH_PAYLOAD_SIZE(roster->chart->payload_size, memset(envelope, 0, SIZE))
  write_trailer(roster, envelope, event, trailer);
  return envelope;
}

ALWAYS_INLINE void seal(const Roster *roster, uint8_t *envelope, uint32_t lane,
                        const throng_message *message) {
  uint8_t *fields = write_envelope(roster, envelope, lane, message->event,
                                   (Trailer){message->name, message->origin, message->scope});
  if (message->payload) WITH_PAYLOAD_SIZE(message->size, memcpy(fields, message->payload, SIZE))
}

uint8_t *tg_open_envelope(throng_population *population, uint32_t slot, throng_event event,
                          Trailer trailer) {
  const Roster *roster = &population->roster;
  uint8_t *envelope = buffer_append(roster->allocator, &roster->inboxes[slot / BLOCK_LANES],
                                    envelope_size(roster->plan));
  return envelope ? write_envelope(roster, envelope, slot % BLOCK_LANES, event, trailer) : NULL;
}

ALWAYS_INLINE throng_status check_message(const throng_population *population,
                                          const throng_message *message) {
  if (!population || !message) return THRONG_BAD_ARGUMENT;
  const throng_chart *chart = population->roster.chart;
  if (!message->event || message->event > chart->about.events ||
      message->scope > chart->about.states)
    return THRONG_BAD_ID;
  if (message->size != (message->payload ? chart->events[message->event].payload_size : 0))
    return THRONG_BAD_ARGUMENT;
  return check_features(population, message->scope ? THRONG_WITH_SCOPES : 0);
}

throng_status tg_check_message(const throng_population *population, const throng_message *message) {
  return check_message(population, message);
}

ALWAYS_INLINE throng_status post(const throng_population *population, Buffer *inboxes,
                                 throng_agent agent, const throng_message *message) {
  const Roster *roster = &population->roster;
  throng_status status = check_message(population, message);
  if (!status) status = check_agent(roster, agent);
  if (status) return status;
  uint32_t slot = agent_slot(agent);
  uint8_t *envelope =
      buffer_append(roster->allocator, &inboxes[slot / BLOCK_LANES], envelope_size(roster->plan));
  if (envelope) seal(roster, envelope, slot % BLOCK_LANES, message);
  return envelope ? THRONG_OK : THRONG_NO_MEMORY;
}

throng_status tg_post(const throng_population *population, Buffer *inboxes, throng_agent agent,
                      const throng_message *message) {
  return post(population, inboxes, agent, message);
}

throng_status throng_send(throng_population *population, throng_agent agent, throng_event event,
                          const void *payload, size_t size) {
  throng_status status = check_writable(population, 0);
  if (!status)
    status = post(population, population->roster.inboxes, agent,
                  &(throng_message){event, payload, size});
  if (status == THRONG_DESPAWNED) population->stats.undeliverable++;
  return status;
}

/* What is held for paused agents does not keep their neighbours' messages out. */
static bool is_full(const throng_population *population, uint32_t slot, uint64_t most) {
  const Block *block = block_of(population, slot);
  size_t waiting = population->roster.inboxes[slot / BLOCK_LANES].size;
  if (RARELY(block->paused_count) && has_bit(block->paused, slot % BLOCK_LANES))
    waiting += block->held_mail.size;
  return waiting >= most * envelope_size(population->roster.plan);
}

throng_status tg_forward(throng_population *sender, throng_agent receiver,
                         const throng_message *message, bool is_translated, uint64_t most) {
  throng_population *population = peer_of(&sender->world->populations, receiver);
  if (!population || check_agent(&population->roster, receiver)) {
    (population ? population : sender)->stats.undeliverable++;
    return THRONG_OK;
  }
  if (RARELY(is_full(population, agent_slot(receiver), most))) return THRONG_LIMIT;
  const throng_chart *from = sender->roster.chart, *to = population->roster.chart;
  Trailer trailer = {message->name, message->origin, message->scope};
  if (from == to || is_translated) {
    uint8_t *fields = tg_open_envelope(population, agent_slot(receiver), message->event, trailer);
    if (fields && message->size)
      WITH_PAYLOAD_SIZE(message->size, memcpy(fields, message->payload, SIZE))
    return fields ? THRONG_OK : THRONG_NO_MEMORY;
  }
  const char *name = throng_symbol_text(sender->world, message->name);
  throng_event event = throng_find_event(to, name ? name : "*");
  uint8_t *fields = tg_open_envelope(population, agent_slot(receiver), event, trailer);
  if (fields && message->size)
    tg_translate_payload(&from->events[message->event], message->payload, &to->events[event],
                         fields);
  return fields ? THRONG_OK : THRONG_NO_MEMORY;
}

/* 1, 0 or a status, as for throng_dispatch. */
static int dispatch(throng_population *population, Stepper *stepper, throng_agent agent,
                    const throng_message *message) {
  throng_status status = check_agent(&population->roster, agent);
  if (status == THRONG_DESPAWNED) tg_stepper_tally(stepper)->messages.undeliverable++;
  if (status) return status;
  uint32_t slot = agent_slot(agent);
  if (has_bit(block_of(population, slot)->deaf, slot % BLOCK_LANES)) return THRONG_INACTIVE;
  Envelope envelope;
  seal(&population->roster, envelope.bytes, slot % BLOCK_LANES, message);
  return population->world->engine->dispatch(stepper, slot / BLOCK_LANES, envelope.bytes);
}

int throng_dispatch(throng_population *population, throng_agent agent,
                    const throng_message *message) {
  throng_status status = check_writable(population, 0);
  if (!status) status = check_message(population, message);
  if (status) return status;
  throng_world *world = population->world;
  journal(world, &(Command){COMMAND_DISPATCH, population, .agent = agent, .message = message});
  FloatMode mode = enter(world);
  int result = dispatch(population, population->benches->stepper, agent, message);
  leave(world, mode);
  journal(world, &(Command){result < 0 ? COMMAND_FAILED : COMMAND_RAN, population, .agent = agent});
  return tg_collect_tally(population) ? result : THRONG_NO_MEMORY;
}

int throng_job_dispatch(throng_world *world, uint32_t job, throng_agent agent,
                        const throng_message *message) {
  throng_job_info about = throng_job_about(world, job);
  throng_status status = check_message(about.population, message);
  if (status) return status;
  if (agent_slot(agent) - about.first_slot >= about.slot_count) return THRONG_BAD_AGENT;
  /* A recording could not tell when this happened. */
  if (block_of(about.population, about.first_slot)->stepper || world->journal.note)
    return THRONG_BUSY;
  Bench *bench = tg_claim_bench(about.population, 0);
  if (!bench) return THRONG_NO_MEMORY;
  FloatMode mode = tg_default_float_mode();
  int result = dispatch(about.population, bench->stepper, agent, message);
  tg_restore_float_mode(mode);
  release_bench(bench);
  return result;
}

typedef struct {
  Envelope envelope;
  bool starved;
} Broadcast;

static void reserve_envelopes(throng_population *population, const Lanes *lanes, void *context) {
  const Roster *roster = &population->roster;
  size_t size = (size_t)population->world->engine->count_lanes(lanes) * envelope_size(roster->plan);
  if (!buffer_reserve(roster->allocator, &roster->inboxes[lanes->block], size))
    ((Broadcast *)context)->starved = true;
}

ALWAYS_INLINE void copy_envelopes(Buffer *inbox, const Lanes *lanes, const uint8_t *restrict model,
                                  size_t payload_size) {
  Item event = 0;
  memcpy(&event, model, sizeof event);
  uint8_t *next = inbox->data + inbox->size;
  FOR_EACH_SLOT (slot, lanes) {
    Item header = event | slot % BLOCK_LANES;
    memcpy(next, &header, sizeof header);
    memcpy(next + sizeof header, model + sizeof header, payload_size);
    next += sizeof header + payload_size;
  }
  inbox->size = (size_t)(next - inbox->data);
}

static void post_envelopes(throng_population *population, const Lanes *lanes, void *context) {
  const Broadcast *broadcast = context;
  WITH_PAYLOAD_SIZE(population->roster.plan->payload_stride,
                    copy_envelopes(&population->roster.inboxes[lanes->block], lanes,
                                   broadcast->envelope.bytes, SIZE))
}

throng_status throng_broadcast(throng_selection agents, const throng_message *message) {
  throng_status status = check_writable(agents.population, 0);
  if (!status) status = tg_check_message(agents.population, message);
  if (status) return status;
  Broadcast broadcast = {0};
  seal(&agents.population->roster, broadcast.envelope.bytes, 0, message);
  int64_t count = tg_visit(&agents, reserve_envelopes, &broadcast);
  if (count == THRONG_DESPAWNED) agents.population->stats.undeliverable++;
  if (count < 0) return (throng_status)count;
  if (broadcast.starved) return THRONG_NO_MEMORY;
  tg_visit(&agents, post_envelopes, &broadcast);
  return THRONG_OK;
}
