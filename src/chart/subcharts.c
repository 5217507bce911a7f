/* Ending a subchart, which is when its parameters can be checked. */
#include "chart/builder.h"

#include "base/text.h"

#include <string.h>

static bool is_repeated(const StatePart *subchart, const throng_param *param) {
  for (const throng_param *earlier = subchart->params.items; earlier < param; earlier++)
    if (subchart->params_used[earlier - subchart->params.items] && param->name &&
        !strcmp(earlier->name, param->name))
      return true;
  return false;
}

static void report_unused(throng_builder *builder, const throng_param *param) {
  const StatePart *subchart = state_part(builder, builder->subchart);
  throng_suggestion nearest = {.name = param->name ? param->name : ""};
  throng_location where = place_or(param->where, subchart->desc.where);
  if (throng_builder_has_given_up(builder) || tg_is_excused(builder, nearest.name)) return;
  if (is_repeated(subchart, param)) {
    tg_complain(builder, THRONG_PROBLEM_DUPLICATE, where, "the parameter '%s' is given twice",
                nearest.name);
    return;
  }
  bool hints = tg_may_hint(builder, nearest.name, builder->columns.count);
  for (uint32_t i = 0; hints && i < builder->columns.count; i++)
    if (builder->columns.items[i].subchart == builder->subchart)
      throng_suggest(&nearest, builder->columns.items[i].desc.name);
  tg_complain(builder, THRONG_PROBLEM_UNKNOWN, where, "the subchart '%s' has no column '%s'%s%s%s",
              subchart->desc.name, nearest.name, HINT_ARGUMENTS(nearest));
}

/* The name that the chart around it uses. */
static const char *own_name(const throng_builder *builder, const StatePart *subchart) {
  const char *outer = subchart->outer ? state_part(builder, subchart->outer)->desc.name : NULL;
  return subchart->desc.name + (outer ? strlen(outer) + 1 : 0);
}

void throng_end_subchart(throng_builder *builder) {
  if (!builder || builder->incomplete) return;
  if (!builder->subchart) {
    tg_complain(builder, THRONG_PROBLEM_STRUCTURE, (throng_location){0}, "no subchart is open");
    return;
  }
  StatePart *part = state_part(builder, builder->subchart);
  part->last_call = builder->calls;
  bool is_lost = part->last_call == part->call && builder->own_errors > part->earlier_errors;
  if (is_lost) throng_excuse_name(builder, own_name(builder, part));
  for (size_t i = 0; !is_lost && i < part->params.count; i++)
    if (!part->params_used[i]) report_unused(builder, &part->params.items[i]);
  builder->subchart = part->outer;
}
