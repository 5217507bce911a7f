#include "options.h"

#include "names.h"
#include "print.h"
#include "session.h"
#include "words.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Above every character, so that getopt_long's own answers stay distinct. */
enum { FIRST_RULE = 256 };

static bool parse_count(const char *option, const char *value, uint32_t least, uint32_t most,
                        uint32_t *count) {
  const char *rest = read_count(value, count);
  if (rest && !*rest && *count >= least && *count <= most) return true;
  return fail(NULL, "%s takes a whole number from %u to %u, not '%s'", option, least, most, value);
}

static bool apply_agents(Options *options, const char *value) {
  return parse_count("--agents", value, 1, UINT32_MAX, &options->agents);
}

static bool apply_threads(Options *options, const char *value) {
  return parse_count("--threads", value, 1, THRONG_MAX_THREADS, &options->threads);
}

static bool apply_ticks(Options *options, const char *value) {
  return parse_count("--ticks", value, 1, UINT32_MAX, &options->ticks);
}

static bool apply_warmup(Options *options, const char *value) {
  return parse_count("--warmup", value, 0, UINT32_MAX, &options->warmup);
}

static bool apply_dt(Options *options, const char *value) {
  return throng_parse_duration(value, &options->dt) == THRONG_OK ||
         fail(NULL, "--dt takes a duration, as in 16ms, 1.5s or 250us, not '%s'", value);
}

static bool add_flow(Options *options, FlowOption flow) {
  if (options->flow_count == MAX_FLOWS)
    return fail(NULL, "--send and --write may be given %d times in all", MAX_FLOWS);
  options->flows[options->flow_count++] = flow;
  return true;
}

static bool apply_send(Options *options, const char *value) {
  return add_flow(options, (FlowOption){.sends = true, .text = value});
}

static bool apply_write(Options *options, const char *value) {
  return add_flow(options, (FlowOption){.text = value});
}

static bool apply_seed(Options *options, const char *value) {
  char *rest = NULL;
  errno = 0;
  options->seed = strtoull(value, &rest, 10);
  if (isdigit((unsigned char)*value) && !*rest && !errno) return true;
  return fail(NULL, "--seed takes a whole number from 0 to %" PRIu64 ", not '%s'", UINT64_MAX,
              value);
}

static bool apply_isa(Options *options, const char *value) {
  NameList names = isa_names();
  int index = find_name(names, value);
  if (index < 0)
    return fail(NULL, "unknown instruction set '%s'%s", value, hint_for(names, value).text);
  options->isa = (throng_isa)index;
  return true;
}

static bool apply_watch(Options *options, const char *value) {
  (void)value;
  return options->watch = true;
}

static bool apply_inspect(Options *options, const char *value) {
  (void)value;
  return options->inspect = true;
}

static bool apply_output(Options *options, const char *value) {
  options->output = value;
  return true;
}

static bool apply_prefix(Options *options, const char *value) {
  options->prefix = value;
  return true;
}

static bool apply_format(Options *options, const char *value) {
  options->dot = strcmp(value, "dot") == 0;
  return options->dot || strcmp(value, "svg") == 0 ||
         fail(NULL, "--format takes svg or dot, not '%s'", value);
}

static bool apply_json(Options *options, const char *value) {
  (void)value;
  return options->json = true;
}

static bool apply_help(Options *options, const char *value) {
  (void)value;
  return options->help = true;
}

const OptionRule agents_option = {"--agents", "N", "spawn N agents", apply_agents, "1"};
const OptionRule crowd_option = {"--agents", "N", "spawn N agents", apply_agents, "100000"};
const OptionRule threads_option = {"--threads", "N", "step on N threads", apply_threads, "1"};
const OptionRule seed_option = {"--seed", "N", "seed all that is random", apply_seed, "0"};
const OptionRule isa_option = {"--isa", "NAME", "step with scalar, neon, avx2 or avx512 code",
                               apply_isa, "best"};
const OptionRule watch_option = {"--watch", NULL, "reload the chart when one of its files changes",
                                 apply_watch};
const OptionRule ticks_option = {"--ticks", "N", "time N ticks", apply_ticks, "200"};
const OptionRule warmup_option = {"--warmup", "N", "play N ticks before those", apply_warmup, "20"};
const OptionRule dt_option = {"--dt", "DURATION", "advance the clock by this in each tick",
                              apply_dt, "16ms"};
const OptionRule send_option = {"--send", "WORDS", "send messages in each tick", apply_send};
const OptionRule write_option = {"--write", "WORDS", "write columns in each tick", apply_write};
const OptionRule inspect_option = {"--inspect", NULL, "serve the inspector, and print its address",
                                   apply_inspect};
const OptionRule output_option = {"--output", "FILE", "write to FILE, not to standard output",
                                  apply_output};
const OptionRule prefix_option = {"--prefix", "NAME",
                                  "start names with NAME, not with the chart's name", apply_prefix};
const OptionRule format_option = {"--format", "NAME", "write svg or dot", apply_format, "svg"};
const OptionRule json_option = {"--json", NULL, "print one JSON object a line", apply_json};
const OptionRule help_option = {"--help", NULL, "print this help", apply_help};

static const char *option_at(const void *owner, size_t index) {
  const OptionRule *rule = ((const Tool *)owner)->rules[index];
  return rule ? rule->name : NULL;
}

static bool report_bad_option(const Tool *tool, const char *typed) {
  if (optopt >= FIRST_RULE) {
    const OptionRule *rule = tool->rules[optopt - FIRST_RULE];
    return fail(NULL, "%s %s value", rule->name, rule->value ? "needs a" : "takes no");
  }
  char letter[] = {'-', (char)optopt, '\0'};
  if (optopt) typed = letter;
  return fail(NULL, "unknown option '%s'%s", typed,
              hint_for((NameList){option_at, .owner = tool}, typed).text);
}

static bool apply_all(const Tool *tool, int count, char **arguments, Options *options) {
  struct option table[MAX_OPTIONS + 1] = {0};
  for (int i = 0; tool->rules[i]; i++)
    table[i] = (struct option){tool->rules[i]->name + 2,
                               tool->rules[i]->value ? required_argument : no_argument, NULL,
                               FIRST_RULE + i};
  opterr = 0;
  for (int found; (found = getopt_long(count, arguments, "h", table, NULL)) != -1;) {
    if (found == '?') return report_bad_option(tool, arguments[optind - 1]);
    const OptionRule *rule = found == 'h' ? &help_option : tool->rules[found - FIRST_RULE];
    if (!rule->apply(options, optarg)) return false;
  }
  return true;
}

bool parse_options(const Tool *tool, int count, char **arguments, Options *options) {
  *options = (Options){0};
  for (const OptionRule *const *rule = tool->rules; *rule; rule++)
    if ((*rule)->preset) (*rule)->apply(options, (*rule)->preset);
  if (!apply_all(tool, count, arguments, options)) return false;
  if (options->help) return true;
  if (count - optind != 1)
    return fail(NULL, "%s takes one chart file; see 'throng %s --help'", tool->name, tool->name);
  options->chart = arguments[optind];
  return true;
}

static void print_option(const OptionRule *rule) {
  char help[128];
  (void)snprintf(help, sizeof help, "%s (default %s)", rule->help,
                 rule->preset ? rule->preset : "");
  print_help_row(rule->name, rule->value, 16, rule->preset ? help : rule->help);
}

void print_tool_help(const Tool *tool) {
  printf("usage: throng %s CHART [OPTION...]\n\n%s\n\noptions:\n", tool->name, tool->summary);
  for (const OptionRule *const *rule = tool->rules; *rule; rule++) print_option(*rule);
  if (tool->print_details) tool->print_details();
}
