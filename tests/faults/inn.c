#include "faults/inn.h"

#include <string.h>

enum { GUESTS = 6, MOST_HOOKS = 8 };

/* Goes on only while all is well. */
#define TRY(call) (status = status < 0 ? status : (throng_status)(call))

static throng_status status_of(const throng_chart *chart, const throng_error *error) {
  if (chart) return THRONG_OK;
  return error->problem == THRONG_PROBLEM_MEMORY ? THRONG_NO_MEMORY : THRONG_BAD_CHART;
}

throng_status transcribe(const char *path, throng_bytes *text, throng_error *error) {
  throng_chart *loaded = throng_load_chart(path, error);
  if (!loaded) return status_of(loaded, error);
  throng_builder *reopened = throng_reopen(loaded, NULL);
  throng_chart *chart = throng_build(reopened, error);
  throng_status status = status_of(chart, error);
  TRY(throng_write_scxml(chart, text, error));
  TRY(throng_write_header(chart, NULL, text, error));
  TRY(throng_write_dot(chart, text, error));
  throng_builder_destroy(reopened);
  throng_chart_destroy(chart);
  throng_chart_destroy(loaded);
  return status;
}

typedef struct {
  throng_chart *chart, *kitchen;
  throng_world *world;
  throng_population *guests;
  throng_population_desc desc;
  throng_hook hooks[MOST_HOOKS];
  throng_agent agents[GUESTS];
  throng_bytes *diary;
  throng_status diary_status;
} Inn;

static void ignore_call(const throng_call *call) { (void)call; }
static void ignore_sighting(void *context, const throng_sighting *seen) {
  (void)context, (void)seen;
}

static void keep_log(void *context, const throng_output *output) {
  Inn *inn = context;
  if (!inn->diary_status)
    inn->diary_status = throng_bytes_append(inn->diary, output->text, strlen(output->text));
}

static throng_status open_inn(Inn *inn) {
  throng_error error;
  inn->chart = throng_load_chart(CHARTS "top.scxml", &error);
  if (!inn->chart) return status_of(NULL, &error);
  inn->desc =
      (throng_population_desc){inn->chart, .features = THRONG_WITH_EVERYTHING, .hooks = inn->hooks};
  for (uint32_t id = 1; id <= throng_chart_about(inn->chart)->callees; id++)
    inn->hooks[inn->desc.hook_count++] =
        (throng_hook){throng_callee_about(inn->chart, id)->name, ignore_call};
  throng_status status =
      throng_world_create(&(throng_world_desc){.logger = {keep_log, inn}}, &inn->world);
  TRY(throng_population_create(inn->world, &inn->desc, &inn->guests));
  TRY(throng_reserve(inn->guests, &(throng_capacity){GUESTS, 1, 1, 1}));
  TRY(throng_spawn(inn->guests, GUESTS, inn->agents));
  TRY(throng_set(inn->guests, inn->agents[0], throng_find_column(inn->chart, "Guest.friend"),
                 &inn->agents[1], sizeof(throng_agent)));
  return status;
}

static throng_status serve(Inn *inn) {
  const float litres = 0.33F;
  throng_message serving = {throng_find_event(inn->chart, "serve"), &litres, sizeof litres};
  throng_batch batch = {GUESTS, THRONG_ARRAY(inn->agents), .event = serving.event};
  throng_sender *sender = NULL;
  throng_status status = throng_sender_create(inn->guests, &sender);
  TRY(throng_sender_send(sender, inn->agents[0], &serving));
  TRY(throng_sender_send_batch(sender, &batch));
  throng_sender_destroy(sender);
  TRY(throng_send_batch(inn->guests, &batch));
  TRY(throng_broadcast(throng_all(inn->guests), &serving));
  TRY(throng_forward(inn->guests, inn->agents[2], &serving));
  TRY(throng_dispatch(inn->guests, inn->agents[3], &serving));
  TRY(throng_tie_id(inn->guests, inn->agents[4], 0, 7));
  TRY(throng_intern(inn->world, "ale", NULL));
  for (int i = 0; i < 3; i++) TRY(throng_step(inn->world, THRONG_SECOND / 5));
  return status;
}

static throng_status watch(Inn *inn) {
  throng_state idle = throng_find_state(inn->chart, "Guest.Idle");
  throng_probe probe = {ignore_sighting, NULL, inn->agents, 2, &idle, 1};
  throng_status status = throng_set_probe(inn->guests, &probe);
  TRY(throng_trace(throng_all(inn->guests), true));
  TRY(serve(inn));
  TRY(throng_set_probe(inn->guests, NULL));
  return status;
}

static throng_status record_and_replay(Inn *inn) {
  throng_bytes recording = {0};
  throng_replay *replay = NULL;
  throng_status status = throng_start_recording(inn->world, NULL, 0);
  TRY(serve(inn));
  TRY(throng_spawn(inn->guests, 70, NULL));
  TRY(throng_despawn(throng_range(inn->guests, GUESTS, 70)));
  TRY(throng_step(inn->world, 0));
  TRY(throng_stop_recording(inn->world, &recording));
  TRY(throng_replay_open(inn->world, recording.data, recording.size, &replay, NULL));
  for (int more = 1; status >= 0 && more; TRY(more)) more = throng_replay_step(replay);
  throng_replay_close(replay);
  throng_bytes_release(&recording);
  return status;
}

static throng_status move_about(Inn *inn, const char *file) {
  throng_bytes leavers = {0};
  throng_selection last = throng_one(inn->guests, inn->agents[GUESTS - 1]);
  throng_status status = throng_save_file(inn->world, file, NULL);
  TRY(throng_restore_file(inn->world, file, NULL));
  TRY(throng_reload(inn->guests, &inn->desc, NULL));
  TRY(throng_export(last, &leavers));
  TRY(throng_evict(last));
  TRY(throng_import(inn->guests, leavers.data, leavers.size, NULL, 0, NULL));
  throng_bytes_release(&leavers);
  return status;
}

static throng_status hire_cooks(Inn *inn) {
  throng_error error;
  throng_population_desc desc = inn->desc;
  throng_population *cooks = NULL;
  throng_bytes empty = {0};
  desc.chart = inn->kitchen = throng_load_chart(CHARTS "kitchen.json", &error);
  throng_status status = status_of(inn->kitchen, &error);
  TRY(throng_population_create(inn->world, &desc, &cooks));
  TRY(throng_spawn(cooks, 3, NULL));
  TRY(throng_give_keys(throng_all(cooks), 100));
  TRY(throng_step(inn->world, 0));
  TRY(throng_hash_agents(throng_all(cooks), &(uint64_t){0}));
  TRY(throng_save_empty(inn->world, &empty));
  throng_bytes_release(&empty);
  return status;
}

static bool starts_afresh(Inn *inn, const char *file) {
  throng_status status = throng_despawn(throng_all(inn->guests));
  TRY(throng_spawn(inn->guests, GUESTS, inn->agents));
  TRY(serve(inn));
  TRY(move_about(inn, file));
  return status >= 0;
}

throng_status spend_a_day(const char *file, throng_bytes *diary, void (*relieve)(void)) {
  Inn inn = {.diary = diary};
  uint64_t hash = 0;
  throng_status status = open_inn(&inn);
  TRY(watch(&inn));
  TRY(record_and_replay(&inn));
  TRY(move_about(&inn, file));
  TRY(hire_cooks(&inn));
  TRY(throng_hash(inn.world, &hash));
  TRY(inn.diary_status);
  TRY(throng_bytes_append(diary, &hash, sizeof hash));
  if (status && inn.guests && relieve) {
    relieve();
    if (!starts_afresh(&inn, file)) status = THRONG_DIVERGED;
  }
  throng_world_destroy(inn.world);
  throng_chart_destroy(inn.kitchen);
  throng_chart_destroy(inn.chart);
  return status;
}
