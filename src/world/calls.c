/* What a callback can ask for. It touches only the block at hand, so blocks stay independent. */
#include "step/effects.h"
#include "world/world.h"

static throng_status check_call(const throng_call *call, uint32_t index) {
  if (!call || index >= call->count) return THRONG_BAD_ARGUMENT;
  return call->stepper->may_act ? THRONG_OK : THRONG_BUSY;
}

static uint32_t lane_at(const throng_call *call, uint32_t index) {
  return call->slots[index] - call->first_slot;
}

throng_status throng_call_raise(const throng_call *call, uint32_t index,
                                const throng_message *message) {
  throng_status status = check_call(call, index);
  if (!status) status = tg_check_message(call->population, message);
  if (status) return status;
  return tg_raise(call->stepper, lane_at(call, index), message);
}

static throng_status record(const throng_call *call, uint32_t index, Record record,
                            const throng_message *message) {
  if (message) {
    record.output.event = message->event;
    record.output.name = message->name;
    record.output.source = message->scope;
    record.output.origin = message->origin;
    record.data_size = (uint32_t)message->size;
  }
  uint8_t *data = tg_record(call->stepper, lane_at(call, index), record);
  if (data && record.data_size) memcpy(data, message->payload, message->size);
  return data ? THRONG_OK : THRONG_NO_MEMORY;
}

/* An agent that is gone is no error here, since the chart's own sends to one are dropped too. */
static throng_status find_home(const throng_call *call, throng_agent agent,
                               const throng_population **home) {
  *home = throng_population_of(call->population->world, agent);
  return *home && check_agent(&(*home)->roster, agent) != THRONG_BAD_AGENT ? THRONG_OK
                                                                           : THRONG_BAD_AGENT;
}

static throng_status send_to_key(const throng_call *call, uint32_t index, throng_agent key,
                                 const throng_message *message) {
  static const uint8_t zeros[MAX_PAYLOAD];
  throng_status status = tg_check_message(call->population, message);
  if (status || message->scope) return status ? status : THRONG_BAD_ARGUMENT;
  const throng_chart *chart = call->population->roster.chart;
  throng_message whole = {message->event, message->payload ? message->payload : zeros,
                          chart->events[message->event].payload_size,
                          message->name ? message->name : chart->event_names[message->event]};
  return record(call, index, (Record){.output.other = key, .errand = FOR_AGENT}, &whole);
}

throng_status throng_call_send(const throng_call *call, uint32_t index, throng_agent receiver,
                               const throng_message *message) {
  const throng_population *home = NULL;
  throng_status status = check_call(call, index);
  if (!status && is_key(receiver)) return send_to_key(call, index, receiver, message);
  if (!status) status = find_home(call, receiver, &home);
  if (!status) status = tg_check_message(home, message);
  return status ? status
                : record(call, index, (Record){.output.other = receiver, .errand = ADDRESSED},
                         message);
}

throng_status throng_call_spawn(const throng_call *call, uint32_t index,
                                throng_population *population,
                                const throng_message *first_message) {
  throng_status status = check_call(call, index);
  if (!status && (!population || population->world != call->population->world))
    status = THRONG_BAD_ARGUMENT;
  if (!status && first_message) status = tg_check_message(population, first_message);
  if (status) return status;
  Record birth = {.output = {THRONG_OUTPUT_SPAWNED, .target = population->roster.number},
                  .errand = TO_SPAWN};
  return record(call, index, birth, first_message);
}

throng_status throng_call_despawn(const throng_call *call, uint32_t index, throng_agent agent) {
  const throng_population *home = NULL;
  throng_status status = check_call(call, index);
  if (!status) status = find_home(call, agent, &home);
  return status ? status
                : record(call, index, (Record){.output.other = agent, .errand = TO_DESPAWN}, NULL);
}
