/* Each agent's own time: how long it has been in a state, what its timers have left, and pauses. */
#include "base/text.h"
#include "step/ring_index.h"
#include "world/world.h"

static Block *block_at(const Roster *roster, uint32_t slot) {
  return &roster->blocks[slot / BLOCK_LANES];
}

static bool is_paused(const Roster *roster, uint32_t slot) {
  return has_bit(block_at(roster, slot)->paused, slot % BLOCK_LANES);
}

static throng_time *time_in(const Roster *roster, uint32_t store, uint32_t slot) {
  return (throng_time *)roster->stores[store] + slot;
}

throng_time tg_time_of(const Roster *roster, uint32_t slot) {
  const Block *block = block_at(roster, slot);
  if (is_paused(roster, slot)) return *time_in(roster, roster->plan->extra.paused_at, slot);
  return block->stepper ? tg_stepper_time(block->stepper, slot % BLOCK_LANES) : block->now;
}

/* Indexed by the agent's slot. */
static Deadlines deadlines_in(const Roster *roster, uint32_t timer_slot, uint32_t slot) {
  const Slot *about = &roster->plan->slots[timer_slot];
  return (Deadlines){(uint32_t *)roster->stores[about->store],
                     (throng_time *)roster->stores[about->far_store],
                     block_at(roster, slot)->epoch};
}

/* A paused agent keeps its deadlines in the far stores, where no scan finds them. */
throng_time tg_deadline_of(const Roster *roster, uint32_t timer_slot, uint32_t slot) {
  Deadlines deadlines = deadlines_in(roster, timer_slot, slot);
  return is_paused(roster, slot) ? deadlines.far_times[slot] : read_deadline(deadlines, slot);
}

void tg_put_deadline(const Roster *roster, uint32_t timer_slot, uint32_t slot,
                     throng_time deadline) {
  Deadlines deadlines = deadlines_in(roster, timer_slot, slot);
  if (is_paused(roster, slot))
    deadlines.far_times[slot] = deadline;
  else
    write_deadline(deadlines, slot, deadline);
  block_at(roster, slot)->next_deadline = 0;
}

/* Takes the time left at `from`, scales it, and counts it from `to`. */
typedef struct {
  throng_time from, to;
  double factor;
} Warp;

static throng_time warped(throng_time deadline, Warp warp) {
  if (deadline == NOT_RUNNING || deadline == INT64_MAX) return deadline;
  throng_time left = deadline - warp.from;
  return time_after(warp.to, warp.factor == 1 ? left : tg_round_time((double)left * warp.factor));
}

static void warp_letters(const Roster *roster, uint32_t slot, Warp warp) {
  Mailroom *room = &block_at(roster, slot)->letters;
  uint32_t tail = roster->chart->sends_store
                      ? ((uint32_t *)roster->stores[roster->chart->sends_store])[slot]
                      : 0;
  if (tail) tg_drop_index(room, tail);
  for (uint32_t at = next_letter(room, tail, 0); at; at = next_letter(room, tail, at))
    letter_at(room, at)->deadline = warped(letter_at(room, at)->deadline, warp);
}

void tg_pause(const Roster *roster, uint32_t slot) {
  Block *block = block_at(roster, slot);
  set_bit(block->paused, slot % BLOCK_LANES);
  set_bit(block->deaf, slot % BLOCK_LANES);
  block->paused_count++;
  block->deaf_count++;
  *time_in(roster, roster->plan->extra.paused_at, slot) = block->now;
  for (uint32_t i = 0; i < roster->chart->slots.count; i++) {
    Deadlines deadlines = deadlines_in(roster, i, slot);
    deadlines.far_times[slot] = read_deadline(deadlines, slot);
    deadlines.offsets[slot] = DEADLINE_NONE;
  }
}

void tg_resume(const Roster *roster, uint32_t slot) {
  Block *block = block_at(roster, slot);
  clear_bit(block->paused, slot % BLOCK_LANES);
  clear_bit(block->deaf, slot % BLOCK_LANES);
  set_bit(block->unsettled, slot % BLOCK_LANES);
  block->paused_count--;
  block->deaf_count--;
  block->any_resumed = block->any_unsettled = true;
  block->next_deadline = 0;
  const FeatureStores *extra = &roster->plan->extra;
  Warp warp = {*time_in(roster, extra->paused_at, slot), block->now, 1};
  for (uint32_t i = 0; i < roster->chart->slots.count; i++) {
    Deadlines deadlines = deadlines_in(roster, i, slot);
    write_deadline(deadlines, slot, warped(deadlines.far_times[slot], warp));
  }
  for (uint32_t i = 0; i < extra->stamp_count; i++)
    *time_in(roster, extra->stamps + i, slot) += warp.to - warp.from;
  warp_letters(roster, slot, warp);
}

static throng_status check_active(const throng_population *population, uint32_t features,
                                  throng_agent agent, throng_state state) {
  throng_status status = check_features(population, features);
  if (!status)
    status = state > population->roster.chart->about.states
                 ? THRONG_BAD_ID
                 : check_agent(&population->roster, agent);
  if (status) return status;
  return is_active(&population->roster, state, agent_slot(agent)) ? THRONG_OK : THRONG_INACTIVE;
}

throng_time throng_time_in_state(const throng_population *population, throng_agent agent,
                                 throng_state state) {
  throng_status status =
      check_active(population, THRONG_WITH_TIME_IN_STATE, agent, state ? state : UINT32_MAX);
  if (status) return status;
  const Roster *roster = &population->roster;
  return time_since(*time_in(roster, roster->plan->extra.stamp_of[state], agent_slot(agent)),
                    tg_time_of(roster, agent_slot(agent)));
}

static const Timer *find_timer(const throng_population *population, throng_state source,
                               uint32_t timer) {
  const throng_chart *chart = population->roster.chart;
  return source <= chart->about.states && timer < chart->states[source].timers.count
             ? &chart->states[source].timers.items[timer]
             : NULL;
}

throng_time throng_time_left(const throng_population *population, throng_agent agent,
                             throng_state source, uint32_t timer) {
  if (population && !find_timer(population, source, timer)) return THRONG_BAD_ID;
  throng_status status = check_active(population, 0, agent, source);
  if (status) return status;
  const Roster *roster = &population->roster;
  throng_time deadline =
      tg_deadline_of(roster, find_timer(population, source, timer)->slot, agent_slot(agent));
  if (deadline == NOT_RUNNING) return THRONG_INACTIVE;
  return deadline == INT64_MAX ? deadline
                               : MAX(deadline - tg_time_of(roster, agent_slot(agent)), 0);
}

static void set_left(throng_population *population, const Lanes *lanes, void *context) {
  const Roster *roster = &population->roster;
  const Command *wanted = context;
  uint32_t timer_slot = find_timer(population, wanted->state, (uint32_t)wanted->number)->slot;
  FOR_EACH_SLOT (slot, lanes) {

    if (is_active(roster, wanted->state, slot) &&
        tg_deadline_of(roster, timer_slot, slot) != NOT_RUNNING)
      tg_put_deadline(roster, timer_slot, slot, time_after(tg_time_of(roster, slot), wanted->time));
  }
}

throng_status throng_set_time_left(throng_selection agents, throng_state source, uint32_t timer,
                                   throng_time left) {
  if (!agents.population || left < 0) return THRONG_BAD_ARGUMENT;
  if (!find_timer(agents.population, source, timer)) return THRONG_BAD_ID;
  return tg_change(
      &agents, THRONG_WITH_TIMER_CONTROL, set_left,
      (Command){COMMAND_SET_TIME_LEFT, .state = source, .number = timer, .time = left});
}

/* While a state is active, the slots from its first_slot to its end_slot are used only within it.
 */
static void scale_left(throng_population *population, const Lanes *lanes, void *context) {
  const Roster *roster = &population->roster;
  const Command *wanted = context;
  const State *within = &roster->chart->states[wanted->state];
  uint32_t end = wanted->state == ROOT ? roster->chart->slots.count : within->end_slot;
  FOR_EACH_SLOT (slot, lanes) {

    if (!is_active(roster, wanted->state, slot)) continue;
    throng_time now = tg_time_of(roster, slot);
    Warp warp = {now, now, wanted->factor};
    for (uint32_t i = within->first_slot; i < end; i++)
      tg_put_deadline(roster, i, slot, warped(tg_deadline_of(roster, i, slot), warp));
    if (wanted->state == ROOT) warp_letters(roster, slot, warp);
  }
}

throng_status throng_scale_time_left(throng_selection agents, throng_state within, double factor) {
  if (!agents.population || !(factor >= 0)) return THRONG_BAD_ARGUMENT;
  if (within && !has_state(agents.population, within)) return THRONG_BAD_ID;
  FloatMode mode = tg_default_float_mode();
  throng_status status =
      tg_change(&agents, THRONG_WITH_TIMER_CONTROL, scale_left,
                (Command){COMMAND_SCALE_TIME_LEFT, .state = within, .factor = factor});
  tg_restore_float_mode(mode);
  return status;
}
