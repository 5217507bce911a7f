/* The command line: `throng TOOL CHART [OPTION...]`. */
#ifndef THRONG_CLI_OPTIONS_H
#define THRONG_CLI_OPTIONS_H

#include <throng/throng.h>

enum { EXIT_USAGE = 2 };

#define SEND_USAGE "RATE EVENT [FIELD=VALUE...]"
#define WRITE_USAGE "RATE COLUMN=VALUE..."

/* A --send or --write, which can be read only once the chart is loaded. */
typedef struct {
  bool sends;
  const char *text;
} FlowOption;

enum { MAX_FLOWS = 256 };

typedef struct {
  const char *chart;
  uint32_t agents, threads;
  uint64_t seed;
  throng_isa isa;
  uint32_t ticks, warmup;
  throng_time dt;
  FlowOption flows[MAX_FLOWS];
  size_t flow_count;
  const char *output, *prefix;
  bool dot;
  bool inspect;
  bool watch;
  bool json;
  bool help;
} Options;

typedef struct {
  const char *name;  /* with its dashes */
  const char *value; /* what the help calls its value; null for a flag */
  const char *help;
  bool (*apply)(Options *options, const char *value); /* reports a bad value */
  const char *preset; /* the value that it has unless given; may be null */
} OptionRule;

extern const OptionRule agents_option, threads_option, seed_option, isa_option, watch_option;
extern const OptionRule crowd_option, ticks_option, warmup_option, dt_option, send_option,
    write_option;
extern const OptionRule output_option, prefix_option, format_option, inspect_option;
extern const OptionRule json_option, help_option;

enum { MAX_OPTIONS = 15 };

typedef struct {
  const char *name;
  const char *summary;
  const OptionRule *rules[MAX_OPTIONS + 1];
  void (*print_details)(void); /* more for its --help; may be null */
  int (*main)(const Options *options);
} Tool;

/* `arguments[0]` is the tool's name. Reports what is wrong. */
bool parse_options(const Tool *tool, int count, char **arguments, Options *options);

void print_tool_help(const Tool *tool);

#endif
