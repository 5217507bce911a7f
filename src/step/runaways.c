/* Stops agents that go past a limit, or for which memory ran out. Other lanes are not affected. */
#include "lanes/lists.h"
#include "step/effects.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { TEXT_SIZE = 1024 };

#define OUT_AND_GONE "out of memory for its messages, and now despawned"

static void note_trail(Stepper *s, uint32_t region, uint32_t lane) {
  uint32_t count = s->spent[lane].count, limit = s->roster->limits.microsteps;
  const Ids *states = &s->chart->regions.items[region].states;
  s->trail[lane][count % TRAIL] = (uint16_t)states->items[region_id(s, region, lane)];
  if (count <= limit) return;
  set_bit(s->looping, lane);
  s->doomed = true;
}

void tg_count_microstep(Stepper *s) {
  uint64_t microstep = ++s->microstep, limit = s->roster->limits.microsteps;
  for (const Choice *choice = s->choices; choice < s->choices + s->choice_count; choice++) {
    for (uint32_t i = 0; i < choice->moves.count; i++) {
      uint32_t lane = lane_of(choice->moves.items[i]), instant = lane_now(s, lane);
      Spent *spent = &s->spent[lane];
      bool goes_on = (spent->last_microstep >= s->first_microstep) & (spent->instant == instant);
      uint32_t count =
          (goes_on ? spent->count : s->head_start) + (spent->last_microstep != microstep);
      *spent = (Spent){microstep, count, instant};
      if (RARELY((uint64_t)count + TRAIL > limit)) note_trail(s, choice->region, lane);
    }
  }
}

void tg_doom(Stepper *s, uint32_t lane, throng_status cause) {
  set_bit(cause == THRONG_LIMIT ? s->overflowing : s->starving, lane);
  s->tally.starved |= cause != THRONG_LIMIT;
  s->doomed = true;
}

static bool has_state(const uint16_t *states, size_t count, uint16_t state) {
  for (size_t i = 0; i < count; i++)
    if (states[i] == state) return true;
  return false;
}

static void describe_loop(const Stepper *s, uint32_t lane, char *text, size_t size) {
  uint32_t last = s->spent[lane].count, known = MIN(last - s->head_start, TRAIL);
  uint16_t named[TRAIL];
  size_t count = 0;
  size_t used = (size_t)snprintf(text, size, "not settled after %u microsteps, in a loop through",
                                 s->roster->limits.microsteps);
  for (uint32_t step = last + 1 - known; step != last + 1 && used < size; step++) {
    uint16_t state = s->trail[lane][step % TRAIL];
    if (has_state(named, count, state)) continue;
    used += (size_t)snprintf(text + used, size - used, "%s %s", count ? "," : "",
                             s->chart->states[state].about.name);
    named[count++] = state;
  }
}

static Record report_of(const char *text) {
  return (Record){.output.kind = THRONG_OUTPUT_STOPPED, .data_size = (uint32_t)strlen(text) + 1};
}

static bool try_to_report(Stepper *s, uint32_t lane, const char *text) {
  Record record = report_of(text);
  uint8_t *data = tg_record(s, lane, record);
  if (data) memcpy(data, text, record.data_size);
  s->block->any_unreported |= !data;
  return data;
}

static void report(Stepper *s, uint32_t lane, const char *text) {
  if (!try_to_report(s, lane, text)) set_bit(s->block->unreported, lane);
}

static void report_leaver(Stepper *s, uint32_t lane) {
  Losses *losses = &s->block->losses;
  if (try_to_report(s, lane, OUT_AND_GONE) || losses->count++) return;
  losses->first = agent_in(s->roster, s->first_slot + lane);
  losses->first_identity = identity_in(s->roster, s->first_slot + lane);
}

/* A full queue is no loss, since theirs are dropped anyway. */
void tg_report_leavers(Stepper *s) {
  for (uint32_t w = s->block->first_leaving; w < s->block->end_leaving; w++) {
    uint64_t lanes = s->starving[w] | (s->block->unreported[w] & s->block->leaving[w]);
    for (; lanes; lanes &= lanes - 1) report_leaver(s, 64 * w + lowest_bit(lanes));
    s->starving[w] = s->overflowing[w] = 0;
  }
  s->doomed = false;
}

static bool report_losses(Stepper *s) {
  Losses *losses = &s->block->losses;
  char text[TEXT_SIZE];
  (void)snprintf(text, sizeof text, OUT_AND_GONE " (the first of %" PRIu64 " in its block)",
                 losses->count);
  Record record = report_of(text);
  record.output.agent = losses->first;
  record.output.origin = losses->first_identity;
  record.output.time = s->block->now;
  uint8_t *data = tg_file_record(s->roster->allocator, s->block, record);
  s->tally.starved |= !data;
  if (!data) return false;
  memcpy(data, text, record.data_size);
  losses->count = 0;
  return true;
}

void tg_report_starved(Stepper *s) {
  s->block->any_unreported = s->block->losses.count && !report_losses(s);
  for (uint32_t w = 0; w < s->words; w++) {
    uint64_t lanes = s->block->unreported[w];
    for (s->block->unreported[w] = 0; lanes; lanes &= lanes - 1)
      report(s, 64 * w + lowest_bit(lanes), "in an earlier step, which ran out of memory");
  }
}

void tg_stop(Stepper *s, uint32_t lane, const char *format, ...) {
  char text[TEXT_SIZE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  report(s, lane, text);

  tg_drop_letters(s, lane);
  for (uint32_t slot = 0; slot < s->chart->slots.count; slot++)
    s->deadlines[slot][lane] = DEADLINE_NONE;
  s->block->deaf_count += !has_bit(s->block->deaf, lane);
  set_bit(s->block->deaf, lane);
}

static void stop_doomed(Stepper *s, uint32_t lane) {
  char text[TEXT_SIZE] = "out of memory for its messages";
  if (has_bit(s->looping, lane))
    describe_loop(s, lane, text, sizeof text);
  else if (has_bit(s->overflowing, lane))
    (void)snprintf(text, sizeof text,
                   "more than %u delayed sends, deferred events or raised events (queue_limit)",
                   s->roster->limits.queue);
  tg_stop(s, lane, "%s", text);
}

void tg_stop_runaways(Stepper *s) {
  for (uint32_t w = 0; w < s->words; w++) {
    uint64_t lanes = s->looping[w] | s->starving[w] | s->overflowing[w];
    for (; lanes; lanes &= lanes - 1) stop_doomed(s, 64 * w + lowest_bit(lanes));
    s->looping[w] = s->starving[w] = s->overflowing[w] = 0;
  }
  tg_limit_backlog(s);
  s->woken = drop_lanes(s->woken, s->block->deaf);
  s->doomed = false;
}

Items tg_limit_firings(Stepper *s, Items round, bool all) {
  uint32_t limit = s->roster->limits.firings;
  for (uint32_t i = 0; i < round.count; i++) {
    uint32_t lane = lane_of(round.items[i]);
    if (all || ++s->firings[lane] > limit)
      tg_stop(s, lane, "its timers fired too often in one step (timer_limit is %u)", limit);
  }
  return drop_lanes(round, s->block->deaf);
}
