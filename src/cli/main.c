#include "bench.h"
#include "check/check.h"
#include "commands.h"
#include "export.h"
#include "names.h"
#include "options.h"
#include "print.h"
#include "run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void print_run_details(void) {
  putchar('\n');
  print_commands();
}

static const Tool tools[] = {
    {"check",
     "Report the errors and likely mistakes in a chart, and summarise it.",
     {&help_option},
     NULL,
     check_chart},
    {"draw", "Draw a chart.", {&format_option, &output_option, &help_option}, NULL, draw_chart},
    {"convert",
     "Write a chart as one file of SCXML.",
     {&output_option, &help_option},
     NULL,
     convert_chart},
    {"header",
     "Write a C header of a chart's ids and payloads.",
     {&prefix_option, &output_option, &help_option},
     NULL,
     write_header},
    {"run",
     "Spawn agents, and play commands from standard input or a prompt.",
     {&agents_option, &threads_option, &seed_option, &isa_option, &watch_option, &inspect_option,
      &json_option, &help_option},
     print_run_details,
     run_chart},
    {"bench",
     "Time a chart under a mix of messages and writes.",
     {&send_option, &write_option, &crowd_option, &ticks_option, &warmup_option, &dt_option,
      &threads_option, &seed_option, &isa_option, &json_option, &help_option},
     print_bench_details,
     bench_chart},
    {0}};

static const char *tool_at(const void *owner, size_t index) {
  return ((const Tool *)owner)[index].name;
}

static int print_help(void) {
  puts("usage: throng COMMAND CHART [OPTION...]\n"
       "       throng --help | --version\n\n"
       "Statecharts for massive numbers of agents. CHART is a file of SCXML or XState JSON.\n\n"
       "commands:");
  for (const Tool *tool = tools; tool->name; tool++)
    print_help_row(tool->name, NULL, 8, tool->summary);
  puts("\n'throng COMMAND --help' says more.");
  return EXIT_SUCCESS;
}

static int start_tool(int count, char **arguments) {
  NameList names = {tool_at, .owner = tools};
  int index = find_name(names, arguments[0]);
  if (index < 0) {
    fail(NULL, "unknown command '%s'%s", arguments[0], hint_for(names, arguments[0]).text);
    return EXIT_USAGE;
  }
  Options options;
  if (!parse_options(&tools[index], count, arguments, &options)) return EXIT_USAGE;
  if (!options.help) return tools[index].main(&options);
  print_tool_help(&tools[index]);
  return EXIT_SUCCESS;
}

static int dispatch(int count, char **arguments) {
  if (count < 1) {
    fail(NULL, "a command is needed; see 'throng --help'");
    return EXIT_USAGE;
  }
  const char *first = arguments[0];
  if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0)
    return print_help();
  if (strcmp(first, "--version") != 0) return start_tool(count, arguments);
  puts("throng " THRONG_VERSION);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  /* A step of a large crowd can log a million lines. Each command ends with a flush. */
  (void)setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
  int status = dispatch(argc - 1, argv + 1);
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  fail(NULL, "cannot write the output: %s", strerror(errno));
  return EXIT_FAILURE;
}
