/* Turns the world's commands into the entries of a recording. */
#include "snapshot/recorder.h"

static const throng_run all_slots = {0, MAX_SLOTS};

static size_t *mark_of(Recorder *r, const Roster *roster, uint32_t block) {
  Buffer *marks = &r->marks[roster->number];
  while (marks->size <= block * sizeof(size_t)) {
    size_t *mark = buffer_append(&r->world->allocator, marks, sizeof *mark);
    need_memory(&r->w.attempt, mark);
    *mark = 0;
  }
  return (size_t *)marks->data + block;
}

static void note_mail(Recorder *r, const Roster *roster) {
  for (uint32_t block = 0; block < blocks_for(roster->slot_count); block++)
    *mark_of(r, roster, block) = roster->inboxes[block].size;
}

/* Senders' mail joins the inbox a little early, where nothing can come in between. */
static void record_mail(Recorder *r, throng_population *population, bool from_senders) {
  const Roster *roster = &population->roster;
  for (uint32_t block = 0; block < blocks_for(roster->slot_count); block++) {
    const Buffer *inbox = &roster->inboxes[block];
    if (from_senders) need_memory(&r->w.attempt, tg_collect_mail(population, block));
    for (size_t *mark = mark_of(r, roster, block); *mark < inbox->size;
         *mark += envelope_size(roster->plan))
      if (has_bit(roster->blocks[block].alive, lane_of(header_at(inbox->data + *mark))))
        tg_put_envelope(&r->w, roster, block, inbox->data + *mark);
  }
}

static void record_snapshot(Recorder *r) {
  throng_bytes snapshot = {0};
  need_ok(&r->w.attempt, throng_save(r->world, &snapshot));
  /* Kept where the recorder will release it, should writing fail. */
  tg_buffer_release(&r->world->allocator, &r->scratch);
  r->scratch = (Buffer){snapshot.data, snapshot.size, snapshot.capacity};
  tg_put_entry(&r->w, &(Entry){CALL_RESTORE, .size = snapshot.size, .data = snapshot.data});
  tg_buffer_release(&r->world->allocator, &r->scratch);
  FOR_EACH_POPULATION (population, r->world) {
    r->marks[population->roster.number].size = 0;
    note_mail(r, &population->roster);
  }
  tg_note_inputs(r, NULL, all_slots, true);
}

static Entry entry_for(Recorder *r, EntryKind kind) {
  const Command *command = r->command;
  Entry entry = {(uint8_t)kind, command->on, .state = command->state, .time = command->time,
                 .other = command->number};
  if (command->population)
    entry.agent =
        command->agent ? command->agent : first_handle(command->population->roster.number);
  memcpy(&entry.id, &command->factor, sizeof entry.id);
  r->last_call = r->w.bytes.size;
  return entry;
}

static void record_call(Recorder *r, EntryKind kind, const void *data, size_t size) {
  Entry entry = entry_for(r, kind);
  entry.data = data;
  entry.size = size;
  tg_put_entry(&r->w, &entry);
}

static int64_t list_runs(Recorder *r, int64_t count) {
  r->scratch.size = 0;
  need_memory(&r->w.attempt, buffer_reserve(&r->world->allocator, &r->scratch,
                                            (size_t)count * sizeof(throng_run)));
  return throng_runs(*r->command->selection, (throng_run *)r->scratch.data, (size_t)count);
}

static void record_on_selection(Recorder *r) {
  static const EntryKind calls[] = {[COMMAND_DESPAWN] = CALL_DESPAWN,
                                    [COMMAND_REQUEST] = CALL_REQUEST,
                                    [COMMAND_PAUSE] = CALL_PAUSE,
                                    [COMMAND_DISABLE] = CALL_DISABLE,
                                    [COMMAND_SET_TIME_LEFT] = CALL_SET_TIME_LEFT,
                                    [COMMAND_SCALE_TIME_LEFT] = CALL_SCALE_TIME_LEFT,
                                    [COMMAND_TRACE] = CALL_TRACE,
                                    [COMMAND_GIVE_KEYS] = CALL_GIVE_KEYS,
                                    [COMMAND_EVICT] = CALL_EVICT};
  const Command *command = r->command;
  int64_t count = throng_runs(*command->selection, NULL, 0);
  if (count <= 0) return;
  list_runs(r, count);
  if (command->kind == COMMAND_DESPAWN && r->shadows.count) { /* exit actions may read them */
    const throng_run *runs = (const throng_run *)r->scratch.data, *last = runs + count - 1;
    tg_record_inputs(r, command->population,
                     (throng_run){runs->first, last->first + last->count - runs->first});
    list_runs(r, count);
  }
  record_call(r, calls[command->kind], r->scratch.data, (size_t)count * sizeof(throng_run));
}

static void record_dispatch(Recorder *r) {
  const Command *command = r->command;
  const throng_message *message = command->message;
  tg_record_inputs(r, command->population, (throng_run){agent_slot(command->agent), 1});
  Entry entry = entry_for(r, CALL_DISPATCH);
  entry.event = message->event;
  entry.name = message->name;
  entry.origin = message->origin;
  entry.state = message->scope;
  tg_put_message(&r->w, command->population->roster.chart, entry, message->payload);
}

static void record_step(Recorder *r) {
  tg_record_inputs(r, NULL, all_slots);
  FOR_EACH_POPULATION (population, r->world)
    record_mail(r, population, population->steps_missed + 1 >= population->period);
  record_call(r, CALL_STEP, NULL, 0);
}

static void note_run(Recorder *r) {
  const Command *command = r->command;
  tg_note_inputs(r, command->population,
                 command->population ? (throng_run){agent_slot(command->agent), 1} : all_slots,
                 false);
  if (command->population) return;
  FOR_EACH_POPULATION (population, r->world) note_mail(r, &population->roster);
}

static void record_command(void *context) {
  Recorder *r = context;
  const Command *command = r->command;
  if (command->kind == COMMAND_SPAWN || command->kind == COMMAND_IMPORT ||
      command->kind == COMMAND_EVICT)
    record_mail(r, command->population, false);
  switch (command->kind) {
  case COMMAND_STEP: record_step(r); break;
  case COMMAND_SPAWN: record_call(r, CALL_SPAWN, NULL, 0); break;
  case COMMAND_DISPATCH: record_dispatch(r); break;
  case COMMAND_TIE: record_call(r, CALL_TIE, NULL, 0); break;
  case COMMAND_STEP_EVERY: record_call(r, CALL_STEP_EVERY, NULL, 0); break;
  case COMMAND_INTERN: record_call(r, CALL_INTERN, command->data, strlen(command->data) + 1); break;
  case COMMAND_IMPORT:
    tg_record_inputs(r, command->population, all_slots); /* entry actions may read them */
    record_call(r, CALL_IMPORT, command->data, command->number);
    break;
  case COMMAND_SET:
    tg_record_write(r, command->population, (throng_column)command->number,
                    agent_slot(command->agent));
    break;
  case COMMAND_RAN: note_run(r); break;
  case COMMAND_SIFTED: note_mail(r, &command->population->roster); break;
  case COMMAND_FAILED: r->w.bytes.size = r->last_call; break;
  case COMMAND_REPLACED: record_snapshot(r); break;
  case COMMAND_UNRECORDABLE: need_ok(&r->w.attempt, THRONG_BAD_SNAPSHOT); break;
  default: record_on_selection(r);
  }
}

/* After a failure it records nothing more, and reports that at the end. */
static void note(void *context, const Command *command) {
  Recorder *r = context;
  r->command = command;
  if (r->shape != r->world->shape && !r->w.attempt.status)
    r->w.attempt.status = THRONG_BAD_SNAPSHOT;
  if (!r->w.attempt.status) tg_attempt(&r->w.attempt, record_command, r);
}

static throng_status close_recorder(Recorder *r, throng_bytes *recording) {
  const throng_allocator *allocator = &r->world->allocator;
  r->world->journal = (Journal){0};
  for (uint32_t i = 0; i < r->shadows.count; i++) {
    tg_buffer_release(allocator, &r->shadows.items[i].values);
    tg_buffer_release(allocator, &r->shadows.items[i].generations);
  }
  for (uint32_t i = 0; i < r->mark_count; i++) tg_buffer_release(allocator, &r->marks[i]);
  tg_buffer_release(allocator, &r->scratch);
  throng_status status = tg_close_writer(&r->w, recording);
  tg_release(allocator, r, sizeof *r);
  return status;
}

static void release(void *context) { close_recorder(context, NULL); }

typedef struct {
  Recorder *recorder;
  const throng_input *inputs;
  size_t count;
} Start;

static void start(void *context) {
  const Start *given = context;
  Recorder *r = given->recorder;
  r->marks = NEW(&r->w.attempt.arena, Buffer, population_count(r->world) + 1);
  r->mark_count = population_count(r->world) + 1;
  for (size_t i = 0; i < given->count; i++) tg_add_input(r, given->inputs[i]);
  FOR_EACH_POPULATION (population, r->world)
    for (uint32_t block = 0; block < blocks_for(population->roster.slot_count); block++)
      need_memory(&r->w.attempt, tg_collect_mail(population, block));
  tg_begin_file(&r->w, OF_RUN);
  record_snapshot(r);
}

throng_status throng_start_recording(throng_world *world, const throng_input *inputs,
                                     size_t count) {
  throng_status status = count && !inputs ? THRONG_BAD_ARGUMENT : check_idle(world);
  if (status || world->journal.note) return status ? status : THRONG_BUSY;
  Recorder *r = tg_allocate(&world->allocator, sizeof *r);
  if (!r) return THRONG_NO_MEMORY;
  *r = (Recorder){
      .w.attempt.arena.allocator = world->allocator, .world = world, .shape = world->shape};
  if (tg_attempt(&r->w.attempt, start, &(Start){r, inputs, count})) return close_recorder(r, NULL);
  world->journal = (Journal){note, release, r};
  return THRONG_OK;
}

static void finish(void *context) {
  Recorder *r = context;
  Entry end = {ENTRY_END};
  tg_record_inputs(r, NULL, all_slots);
  FOR_EACH_POPULATION (population, r->world) record_mail(r, population, true);
  need_ok(&r->w.attempt, throng_hash(r->world, &end.other));
  tg_put_entry(&r->w, &end);
  tg_end_file(&r->w);
}

throng_status throng_stop_recording(throng_world *world, throng_bytes *recording) {
  throng_status status = check_idle(world);
  if (status || !world->journal.note) return status ? status : THRONG_INACTIVE;
  Recorder *r = world->journal.context;
  if (!r->w.attempt.status) tg_attempt(&r->w.attempt, finish, r);
  return close_recorder(r, recording);
}
