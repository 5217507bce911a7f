/* Checks what a population is to be made with, and binds the names that its chart calls. */
#include "base/error.h"
#include "base/text.h"
#include "world/world.h"

enum { MAX_READERS = 64 };

void tg_explain(throng_error *error, throng_problem problem, const char *format, ...) {
  if (!error) return;
  va_list arguments;
  va_start(arguments, format);
  tg_format_error(error, problem, (throng_location){0}, format, arguments);
  va_end(arguments);
}

void tg_explain_status(throng_error *error, throng_status status) {
  throng_problem problem = status == THRONG_LIMIT ? THRONG_PROBLEM_LIMIT : THRONG_PROBLEM_STRUCTURE;
  if (status)
    tg_explain(error, status == THRONG_NO_MEMORY ? THRONG_PROBLEM_MEMORY : problem, "%s",
               throng_status_text(status));
  else if (error)
    *error = (throng_error){0};
}

typedef struct {
  throng_population *population;
  const throng_population_desc *desc;
  Features *features;
  Hook *hooks;
  Watch *watches;
  throng_status status;
} Setup;

static throng_status reject_name(const Setup *setup, const char *what, throng_suggestion nearest) {
  tg_explain(setup->desc->error, THRONG_PROBLEM_UNKNOWN,
             "a hook names '%.200s', but the chart %s%s%.200s%s", nearest.name, what,
             HINT_ARGUMENTS(nearest));
  return THRONG_BAD_ID;
}

static throng_status reject(const Setup *setup, const char *format, const char *name) {
  tg_explain(setup->desc->error, THRONG_PROBLEM_STRUCTURE, format, name);
  return THRONG_BAD_ARGUMENT;
}

/* One table of hooks may serve several charts, so a name that this one never calls is no error. */
static throng_status bind_name(Setup *setup, const throng_hook *hook) {
  const throng_chart *chart = setup->desc->chart;
  if (!hook->name) return reject(setup, "a hook for a guard or action has no %s", "name");
  for (uint32_t id = 1; id <= chart->about.callees; id++) {
    if (strcmp(chart->callees.items[id - 1].name, hook->name) != 0) continue;
    if (setup->hooks[id].callback)
      return reject(setup, "two hooks are bound to '%.200s'", hook->name);
    setup->hooks[id] = (Hook){hook->callback, hook->context};
  }
  return THRONG_OK;
}

static throng_status bind_watch(Setup *setup, const throng_hook *hook) {
  const throng_chart *chart = setup->desc->chart;
  throng_state state = throng_find_state(chart, hook->name);
  if (hook->name && !state) {
    throng_suggestion nearest = {.name = hook->name};
    for (throng_state id = 1; id <= chart->about.states; id++)
      throng_suggest(&nearest, chart->states[id].about.name);
    return reject_name(setup, "has no such state", nearest);
  }
  if (is_history(&chart->states[state]))
    return reject(setup, "a hook names the history '%.200s', which is never active", hook->name);
  setup->watches[setup->features->watch_count++] = (Watch){hook->on, state};
  setup->hooks[chart->about.callees + setup->features->watch_count] =
      (Hook){hook->callback, hook->context};
  return THRONG_OK;
}

static throng_status check_bound(const Setup *setup, uint32_t id) {
  const throng_population_desc *desc = setup->desc;
  const throng_callee_info *callee = throng_callee_about(desc->chart, id);
  if (setup->hooks[id].callback) return THRONG_OK;
  throng_suggestion nearest = {.name = callee->name};
  for (size_t i = 0; i < desc->hook_count; i++)
    if (desc->hooks[i].on == THRONG_ON_NAME) throng_suggest(&nearest, desc->hooks[i].name);
  tg_explain(desc->error, THRONG_PROBLEM_UNKNOWN,
             "the chart calls the %s '%.200s', but no hook has that name%s%.200s%s",
             callee->is_guard ? "guard" : "action", callee->name, HINT_ARGUMENTS(nearest));
  return THRONG_BAD_ID;
}

static throng_status bind_hooks(Setup *setup) {
  const throng_population_desc *desc = setup->desc;
  Arena *arena = &setup->population->arena;
  setup->population->roster.hooks = setup->hooks =
      NEW(arena, Hook, desc->chart->about.callees + desc->hook_count + 1);
  setup->features->watches = setup->watches = NEW(arena, Watch, desc->hook_count);
  throng_status status = THRONG_OK;
  for (size_t i = 0; !status && i < desc->hook_count; i++) {
    const throng_hook *hook = &desc->hooks[i];
    if (!hook->callback || (unsigned)hook->on > THRONG_ON_UPDATE)
      return reject(setup, "the hook '%.200s' has no callback, or an unknown occasion",
                    hook->name ? hook->name : "");
    status = hook->on == THRONG_ON_NAME ? bind_name(setup, hook) : bind_watch(setup, hook);
  }
  for (uint32_t id = 1; !status && id <= desc->chart->about.callees; id++)
    status = check_bound(setup, id);
  return status;
}

static throng_status check_array(const Setup *setup, const throng_array *array) {
  const throng_chart *chart = setup->desc->chart;
  const throng_column_info *column = throng_column_about(chart, array->column);
  if (!column) {
    tg_explain(setup->desc->error, THRONG_PROBLEM_UNKNOWN,
               "an array is for column %u, which the chart lacks", array->column);
    return THRONG_BAD_ID;
  }
  if (column->shared || column->local_to)
    return reject(setup, "'%.200s' is local or shared, so it cannot live in an array",
                  column->name);
  if (!array->first || array->stride < throng_type_size(column->type) || array->stride > UINT16_MAX)
    return reject(setup,
                  "the array for '%.200s' is null, or its stride is below its size or above 65535",
                  column->name);
  for (const throng_array *other = setup->desc->arrays; other < array; other++)
    if (other->column == array->column || other->column == column->part_of ||
        chart->columns[other->column].part_of == array->column)
      return reject(setup, "there are two arrays for '%.200s'", column->name);
  return setup->desc->capacity
             ? THRONG_OK
             : reject(setup, "the array for '%.200s' needs the capacity for its length",
                      column->name);
}

static void set_up(void *context) {
  Setup *setup = context;
  const throng_population_desc *desc = setup->desc;
  setup->status = bind_hooks(setup);
  for (size_t i = 0; !setup->status && i < desc->array_count; i++)
    setup->status = check_array(setup, &desc->arrays[i]);
  setup->features->arrays = tg_arena_copy(&setup->population->arena, desc->arrays,
                                          desc->array_count, sizeof *desc->arrays);
  setup->features->array_count = desc->array_count;
}

throng_status tg_set_up(throng_population *population, const throng_population_desc *desc,
                        Features *features) {
  Setup setup = {population, desc, features};
  *features = (Features){.flags = desc->features, .readers = MAX(desc->change_readers, 1)};
  if (desc->features & ~(uint32_t)THRONG_WITH_EVERYTHING)
    return reject(&setup, "a %s is unknown", "feature");
  if (desc->change_readers > MAX_READERS)
    return reject(&setup, "there are more than 64 %s", "change readers");
  if ((desc->hook_count && !desc->hooks) || (desc->array_count && !desc->arrays))
    return reject(&setup, "a %s has a count but no items", "list");
  if (!desc->chart->about.callees && !desc->hook_count && !desc->array_count) return THRONG_OK;
  return tg_try(&population->arena, NULL, set_up, &setup) ? setup.status : THRONG_NO_MEMORY;
}
