#include "host.h"

enum { LONGEST_BATCH = 70 };

/* A message as a host might keep it. */
typedef struct {
  throng_agent agent;
  uint64_t value;
  uint32_t slot, event;
} Row;

static void fill_rows(Caller *caller, throng_population *population, Row *rows, size_t count) {
  size_t different = 1 + choose_below(caller->choices, 3);
  for (size_t i = 0; i < count; i++) {
    if (i >= different) {
      rows[i] = rows[i - different];
      continue;
    }
    rows[i].agent = some_agent(caller, population);
    rows[i].slot = throng_slot_of(rows[i].agent);
    rows[i].event = some_event(caller, population);
    rows[i].value = choose_bits(caller->choices, 1) % 2;
  }
}

static throng_status send_batch(Caller *caller, throng_population *population,
                                throng_sender *sender) {
  static const size_t sizes[] = {4, 8, 1, 2, 3, 0};
  static const throng_event map[] = {0, 2, 1, 4, 3};
  Choices *choices = caller->choices;
  Row rows[LONGEST_BATCH];
  throng_batch batch = {choose_below(choices, LONGEST_BATCH + 1)};
  fill_rows(caller, population, rows, batch.count);
  uint32_t views = choose_below(choices, 256);
  if (views & 1 || views == 254) batch.agents = (throng_view)THRONG_MEMBER(rows, agent);
  if (!(views & 1) && views != 252) batch.slots = (throng_view)THRONG_MEMBER(rows, slot);
  if (views & 2)
    batch.events = (throng_view){&rows->event, sizeof *rows, CHOOSE(choices, sizes)};
  else
    batch.event = some_event(caller, population);
  if (views & 4) batch.event_map = map, batch.event_map_count = COUNT_OF(map);
  throng_field_view fields[2];
  for (batch.fields = fields; batch.field_count < (views >> 3) % 3; batch.field_count++) {
    throng_field field = choose_below(choices, 8);
    fields[batch.field_count] =
        (throng_field_view){field, {&rows->value, sizeof *rows, CHOOSE(choices, sizes)}};
  }
  return sender ? throng_sender_send_batch(sender, &batch) : throng_send_batch(population, &batch);
}

int64_t send_messages(Host *host, Caller *caller) {
  throng_population *population = some_population(caller);
  uint32_t call = choose_below(caller->choices, 8);
  if (call == 0) return send_batch(caller, population, NULL);
  throng_message chosen = some_message(caller, population);
  const throng_message *message = one_in(caller->choices, 64) ? NULL : &chosen;
  throng_agent agent = some_agent(caller, population);
  switch (call) {
  case 1: return throng_send(population, agent, chosen.event, chosen.payload, chosen.size);
  case 2: return throng_forward(population, some_agent(caller, host->ground.units), message);
  case 3:
  case 4: return throng_dispatch(population, agent, message);
  default: return throng_broadcast(some_selection(caller, population), message);
  }
}

int64_t use_sender(Host *host, Caller *caller) {
  throng_population *units = host->ground.units;
  throng_sender **sender = &CHOOSE(caller->choices, host->senders);
  if (!*sender) return throng_sender_create(units, sender);
  switch (choose_below(caller->choices, 8)) {
  case 0:
    throng_sender_destroy(*sender);
    *sender = NULL;
    return THRONG_OK;
  case 1:
  case 2: return send_batch(caller, units, *sender);
  default: break;
  }
  throng_message message = some_message(caller, units);
  return throng_sender_send(*sender, some_agent(caller, units), &message);
}
