/* Agents that are known across worlds. */
#include "world/world.h"

throng_agent throng_key(uint64_t number) {
  return number < THRONG_KEY_NUMBERS ? first_handle(KEYS) | number : 0;
}

int64_t throng_key_number(throng_agent key) {
  return is_key(key) ? (int64_t)(key - first_handle(KEYS)) : THRONG_BAD_AGENT;
}

static void give_keys(throng_population *population, const Lanes *lanes, void *context) {
  const Roster *roster = &population->roster;
  throng_agent *keys = (throng_agent *)roster->stores[roster->plan->extra.keys];
  Command *command = context;
  FOR_EACH_SLOT (slot, lanes) keys[slot] = throng_key(command->number++);
}

static void find_started(throng_population *population, const Lanes *lanes, void *found) {
  FOR_EACH_WORD (w, lanes)
    *(bool *)found |= (lanes->words[w] & ~population->roster.blocks[lanes->block].fresh[w]) != 0;
}

throng_status throng_give_keys(throng_selection agents, uint64_t first) {
  bool any_started = false;
  throng_status status = check_writable(agents.population, THRONG_WITH_KEYS);
  int64_t count = status ? status : tg_visit(&agents, find_started, &any_started);
  if (count < 0) return (throng_status)count;
  if (agents.population->roster.chart->reaches_others) return THRONG_BAD_CHART;
  if (any_started) return THRONG_BAD_ARGUMENT;
  if (first > THRONG_KEY_NUMBERS - (uint64_t)count) return THRONG_LIMIT;
  return tg_change(&agents, THRONG_WITH_KEYS, give_keys,
                   (Command){COMMAND_GIVE_KEYS, .number = first});
}

throng_agent throng_key_of(const throng_population *population, throng_agent agent) {
  return population && !check_agent(&population->roster, agent)
             ? key_in(&population->roster, agent_slot(agent))
             : 0;
}

/* A computed name that the sender's chart lacks has no event. */
throng_status throng_forward(throng_population *sender, throng_agent receiver,
                             const throng_message *message) {
  throng_status status = message ? check_writable(sender, 0) : THRONG_BAD_ARGUMENT;
  if (!status && (message->event || !message->name || message->size))
    status = tg_check_message(sender, message);
  if (status || message->scope) return status ? status : THRONG_BAD_ARGUMENT;
  throng_message named = *message;
  if (!named.name) named.name = sender->roster.chart->event_names[named.event];
  return tg_forward(sender, receiver, &named, false, ANY_NUMBER);
}
