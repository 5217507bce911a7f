/* The calls of the host. */
#include "inspect/answers.h"

#include <stdlib.h>

static throng_status open_inspector(throng_inspector *inspector,
                                    const throng_inspector_desc *desc) {
  if (pthread_mutex_init(&inspector->hit_lock, NULL)) return THRONG_NO_MEMORY;
  throng_status status = tg_start_server(&inspector->server, desc->port, desc->error);
  if (status) pthread_mutex_destroy(&inspector->hit_lock);
  return status;
}

static throng_status make(throng_world *world, const throng_inspector_desc *desc,
                          throng_inspector **inspector) {
  if (!world || !inspector) return THRONG_BAD_ARGUMENT;
  throng_inspector *made = calloc(1, sizeof *made);
  if (!made) return THRONG_NO_MEMORY;
  made->world = world;
  throng_status status = open_inspector(made, desc);
  if (status)
    free(made);
  else
    *inspector = made;
  return status;
}

throng_status throng_inspector_open(throng_world *world, const throng_inspector_desc *desc,
                                    throng_inspector **inspector) {
  throng_inspector_desc chosen = desc ? *desc : (throng_inspector_desc){0};
  throng_error *error = chosen.error;
  if (error) *error = (throng_error){0};
  throng_status status = make(world, &chosen, inspector);
  if (status && error && !error->problem)
    throng_set_error(error,
                     status == THRONG_NO_MEMORY ? THRONG_PROBLEM_MEMORY : THRONG_PROBLEM_STRUCTURE,
                     (throng_location){0}, throng_status_text(status));
  return status;
}

void throng_inspector_close(throng_inspector *inspector) {
  if (!inspector) return;
  tg_stop_server(&inspector->server);
  tg_drop_subjects(inspector);
  pthread_mutex_destroy(&inspector->hit_lock);
  json_decref(inspector->errors);
  free(inspector);
}

const char *throng_inspector_address(const throng_inspector *inspector) {
  return inspector ? inspector->server.address : NULL;
}

static void catch_up(throng_inspector *inspector) {
  Hit *hit = &inspector->hit;
  if (hit->subject && !hit->noticed) inspector->paused = true;
  tg_refresh_subjects(inspector);
  if (hit->subject && !hit->noticed) tg_follow_hit(hit);
  hit->noticed = true;
}

void throng_inspector_pause(throng_inspector *inspector, bool paused) {
  if (!inspector) return;
  if (!paused) inspector->hit.subject = NULL;
  inspector->paused = paused;
  inspector->may_step = false;
}

static bool is_held(const throng_inspector *inspector) {
  return inspector->paused && !inspector->may_step;
}

void throng_inspector_serve(throng_inspector *inspector, throng_time duration) {
  if (!inspector) return;
  catch_up(inspector);
  struct timespec deadline = tg_deadline_after(duration > 0 ? duration : 0);
  while (tg_serve_desk(&inspector->server.desk, &deadline, tg_answer, inspector)) continue;
}

bool throng_inspector_poll(throng_inspector *inspector, throng_time patience) {
  if (!inspector) return true;
  Desk *desk = &inspector->server.desk;
  catch_up(inspector);
  tg_serve_desk(desk, NULL, tg_answer, inspector);
  if (is_held(inspector) && patience > 0) {
    struct timespec deadline = tg_deadline_after(patience);
    while (is_held(inspector) && tg_serve_desk(desk, &deadline, tg_answer, inspector)) continue;
  }
  if (is_held(inspector)) return false;
  inspector->may_step = false;
  inspector->steps++;
  return true;
}

/* Each copy of an included file has the same mistakes, and an object keeps each once, in order. */
void throng_inspector_show_errors(throng_inspector *inspector, const throng_builder *builder) {
  if (!inspector) return;
  json_decref(inspector->errors);
  inspector->errors = json_object();
  const throng_error *error = NULL;
  for (size_t i = 0; (error = throng_builder_error(builder, i)); i++)
    json_object_set_new_nocheck(inspector->errors, error->text, tg_json_text(error->text));
}
