/* Makes the calls of a recording again. */
#include "snapshot/loader.h"
#include "snapshot/writer.h"

struct throng_replay {
  Restoring start; /* its loaders translate the recording's ids */
  Reader entries;
  uint64_t shape;
  Buffer mask; /* of the call at hand */
  int result;  /* of the last step: 1 while there is more */
};

static Attempt *attempt_of(throng_replay *replay) { return &replay->start.attempt; }

/* A call that succeeded when it was recorded can only fail in a world that has gone another way. */
static void expect(throng_replay *replay, int64_t result) {
  if (result < 0)
    need_ok(attempt_of(replay), result == THRONG_NO_MEMORY || result == THRONG_NOT_ENABLED
                                    ? (throng_status)result
                                    : THRONG_DIVERGED);
}

static const Loader *loader_for(throng_replay *replay, throng_agent agent) {
  const Loader *l = replay->start.loaders, *end = l + replay->start.count;
  while (l < end && l->saved->number != agent_population(agent)) l++;
  need_sound(attempt_of(replay), l < end, "calls");
  return l;
}

static throng_status call_on(throng_selection agents, const Entry *entry, throng_state state) {
  double factor = 0;
  memcpy(&factor, &entry->id, sizeof factor);
  switch (entry->kind) {
  case CALL_DESPAWN: return throng_despawn(agents);
  case CALL_REQUEST: return throng_request(agents, state);
  case CALL_PAUSE: return throng_pause(agents, entry->detail);
  case CALL_DISABLE: return throng_disable(agents, state, entry->detail);
  case CALL_SET_TIME_LEFT:
    return throng_set_time_left(agents, state, (uint32_t)entry->other, entry->time);
  case CALL_SCALE_TIME_LEFT: return throng_scale_time_left(agents, state, factor);
  case CALL_TRACE: return throng_trace(agents, entry->detail);
  case CALL_GIVE_KEYS: return throng_give_keys(agents, entry->other);
  default: return throng_evict(agents);
  }
}

/* All the runs make one call, since exit actions can tell whether agents leave together. */
static void call_on_runs(throng_replay *replay, const Loader *l, const Entry *entry) {
  uint32_t slots = l->target->roster.slot_count, words = slots / 64 + 1;
  need_memory(l->attempt,
              buffer_reserve(&arena_of(l)->allocator, &replay->mask, words * sizeof(uint64_t)));
  uint64_t *mask = memset(replay->mask.data, 0, words * sizeof(uint64_t)), end = 0;
  for (Reader r = {l->attempt, entry->data, entry->data + entry->size}; r.next < r.end;) {
    uint64_t slot = take_u32(&r);
    need_sound(l->attempt, slot >= end, "calls");
    end = slot + take_u32(&r);
    expect(replay, end <= slots ? THRONG_OK : THRONG_BAD_AGENT);
    for (; slot < end; slot++) set_bit(mask, slot);
  }
  expect(replay,
         call_on(throng_masked(l->target, mask, words), entry, tg_map_state(l, entry->state)));
}

static void write_inputs(throng_replay *replay, const Loader *l, const Entry *entry) {
  Roster *roster = &l->target->roster;
  Reader r = {l->attempt, entry->data, entry->data + entry->size};
  throng_column id = throng_find_column(l->chart, tg_take_text(&r));
  const throng_column_info *column = &l->chart->columns[id];
  expect(replay, id && column->type == entry->detail && !dimensions_of(column->type)
                     ? THRONG_OK
                     : THRONG_BAD_ID);
  roster->host_written |= column_bit(id);
  for (size_t size = throng_type_size(column->type); r.next < r.end;) {
    uint32_t slot = take_u32(&r);
    expect(replay, column->shared || slot < roster->slot_count ? THRONG_OK : THRONG_BAD_AGENT);
    memcpy(value_at(roster, id, slot), tg_take(&r, 1, size), size);
    if (column->type == THRONG_BOOL) tg_canonicalise(THRONG_BOOL, value_at(roster, id, slot), 1);
  }
}

static void dispatch(throng_replay *replay, const Loader *l, const Entry *entry) {
  Message m;
  expect(replay, tg_decode_message(l, entry, &m) ? THRONG_OK : THRONG_BAD_ID);
  throng_message message = {
      m.event,        m.payload,        l->chart->events[m.event].payload_size,
      m.trailer.name, m.trailer.origin, m.trailer.scope};
  expect(replay, throng_dispatch(l->target, entry->agent, &message));
}

static void call_on_population(throng_replay *replay, const Loader *l, const Entry *entry) {
  throng_population *population = l->target;
  switch (entry->kind) {
  case ENTRY_MAIL:
    expect(replay, check_agent(&population->roster, entry->agent));
    tg_load_mail(l, entry, agent_slot(entry->agent));
    break;
  case CALL_SPAWN: expect(replay, throng_spawn(population, entry->other, NULL)); break;
  case CALL_DISPATCH: dispatch(replay, l, entry); break;
  case CALL_TIE:
    expect(replay, (entry->detail ? throng_tie_agent : throng_tie_id)(
                       population, entry->agent, tg_map_state(l, entry->state), entry->other));
    break;
  case CALL_STEP_EVERY:
    expect(replay, throng_step_every(population, (uint32_t)entry->other));
    break;
  case CALL_IMPORT:
    expect(replay, throng_import(population, entry->data, entry->size, NULL, 0, NULL));
    break;
  case CALL_INPUT: write_inputs(replay, l, entry); break;
  default:
    need_sound(l->attempt,
               (entry->kind >= CALL_DESPAWN && entry->kind <= CALL_TRACE) ||
                   entry->kind == CALL_GIVE_KEYS || entry->kind == CALL_EVICT,
               "calls");
    call_on_runs(replay, l, entry);
  }
}

static void call(throng_replay *replay, const Entry *entry) {
  throng_world *world = replay->start.world;
  Reader text = {attempt_of(replay), entry->data, entry->data + entry->size};
  uint64_t hash = 0;
  switch (entry->kind) {
  case CALL_STEP: expect(replay, throng_step(world, entry->time)); break;
  case CALL_RESTORE: expect(replay, throng_restore(world, entry->data, entry->size, NULL)); break;
  case CALL_INTERN: expect(replay, throng_intern(world, tg_take_text(&text), NULL)); break;
  case ENTRY_END:
    expect(replay, throng_hash(world, &hash));
    replay->result = hash == entry->other ? 0 : THRONG_DIVERGED;
    break;
  default: call_on_population(replay, loader_for(replay, entry->agent), entry);
  }
}

static void play_to_next_step(void *context) {
  throng_replay *replay = context;
  for (Entry entry = {CALL_RESTORE}; entry.kind != CALL_STEP && entry.kind != ENTRY_END;) {
    expect(replay, replay->shape == replay->start.world->shape ? THRONG_OK : THRONG_DIVERGED);
    entry = tg_take_entry(&replay->entries);
    call(replay, &entry);
  }
}

int throng_replay_step(throng_replay *replay) {
  throng_status status = replay ? check_idle(replay->start.world) : THRONG_BAD_ARGUMENT;
  if (status) return status;
  if (replay->result == 1 && tg_attempt(attempt_of(replay), play_to_next_step, replay))
    replay->result = attempt_of(replay)->status;
  return replay->result;
}

static void read_start(void *context) {
  throng_replay *replay = context;
  replay->entries =
      tg_open_file(attempt_of(replay), replay->start.bytes, replay->start.size, OF_RUN);
  Entry first = tg_take_entry(&replay->entries);
  need_sound(attempt_of(replay), first.kind == CALL_RESTORE, "calls");
  replay->start.bytes = first.data;
  replay->start.size = first.size;
}

throng_status throng_replay_open(throng_world *world, const void *recording, size_t size,
                                 throng_replay **replay, throng_report *report) {
  throng_status status = replay ? check_idle(world) : THRONG_BAD_ARGUMENT;
  throng_replay *made = status ? NULL : tg_allocate(&world->allocator, sizeof *made);
  if (!made) return tg_refuse(status ? status : THRONG_NO_MEMORY, report);
  tg_refuse(THRONG_OK, report);
  made->start = (Restoring){
      world, recording, size,
      .attempt = {.arena.allocator = world->allocator, .error = report ? &report->error : NULL}};
  status = tg_attempt(attempt_of(made), read_start, made);
  if (!status) status = tg_restore(&made->start, report);
  made->shape = world->shape;
  made->result = 1;
  if (status)
    throng_replay_close(made);
  else
    *replay = made;
  return status;
}

void throng_replay_close(throng_replay *replay) {
  if (!replay) return;
  throng_allocator allocator = attempt_of(replay)->arena.allocator;
  tg_arena_release(&attempt_of(replay)->arena);
  tg_buffer_release(&allocator, &replay->mask);
  tg_release(&allocator, replay, sizeof *replay);
}
