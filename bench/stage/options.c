/* The command line of a simulation. */
#include "stage/runner.h"

#include <SDL_filesystem.h>
#include <errno.h>
#include <getopt.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { HEADLESS, INSPECT, AGENTS, TICKS, THREADS, SEED, PNG, CHARTS, HELP, FIRST_OWN };
enum {
  MOST_OWN = sizeof sim_info.options / sizeof *sim_info.options,
  MOST_AGENTS = 50000000,
  BAD_USAGE = 2
};

static const OwnOption common[FIRST_OWN] = {
    {"headless", NULL, "open no window"},
    {"inspect", NULL, "serve the inspector's page, and print its address"},
    {"agents", "N", "how many"},
    {"ticks", "N", "stop after this many (default: at the end)"},
    {"threads", "N", "(default: one for each core)"},
    {"seed", "N", "of every random choice (default: 0)"},
    {"png", "FILE", "save a picture of the last tick"},
    {"charts", "FOLDER", "load the charts from here; a window or --inspect follows their edits"},
    {"help", NULL, "show this"},
};

/* Null past the last one. */
static const OwnOption *option_at(int index) {
  if (index < FIRST_OWN) return &common[index];
  return index < FIRST_OWN + MOST_OWN && sim_info.options[index - FIRST_OWN].name
             ? &sim_info.options[index - FIRST_OWN]
             : NULL;
}

static _Noreturn void show_help(void) {
  printf("usage: throng-%s [OPTION...]\n%s\n\n", sim_info.name, sim_info.about);
  for (int i = 0; option_at(i); i++) {
    int used = printf("  --%s %s", option_at(i)->name,
                      option_at(i)->argument ? option_at(i)->argument : "");
    printf("%*s%s", used < 20 ? 20 - used : 1, "", option_at(i)->help);
    if (i == AGENTS) printf(" (default: %u)", sim_info.agents);
    putchar('\n');
  }
  exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(void) {
  (void)fprintf(stderr, "Try 'throng-%s --help'.\n", sim_info.name);
  exit(BAD_USAGE);
}

static uint64_t number(int index, unsigned long long least, unsigned long long most) {
  char *end = NULL;
  errno = 0;
  unsigned long long value = strtoull(optarg, &end, 10);
  if (*optarg >= '0' && *optarg <= '9' && !*end && !errno && value >= least && value <= most)
    return value;
  (void)fprintf(stderr, "--%s takes a whole number from %llu to %llu, not '%s'\n",
                common[index].name, least, most, optarg);
  refuse();
}

/* Beside the program once it is installed, or else in the source. */
static const char *default_charts(void) {
  static char path[1024];
  char *base = SDL_GetBasePath();
  (void)snprintf(path, sizeof path, "%s" INSTALLED_CHARTS "/%s", base ? base : "", sim_info.name);
  SDL_free(base);
  if (access(path, F_OK) != 0)
    (void)snprintf(path, sizeof path, SOURCE_CHARTS "/%s", sim_info.name);
  return path;
}

static void apply(Options *options, int index) {
  switch (index) {
  case HEADLESS: options->headless = true; break;
  case INSPECT: options->inspect = true; break;
  case AGENTS: options->settings.agents = (uint32_t)number(index, 1, MOST_AGENTS); break;
  case TICKS: options->ticks = (uint32_t)number(index, 1, UINT32_MAX); break;
  case THREADS: options->settings.threads = (uint32_t)number(index, 1, THRONG_MAX_THREADS); break;
  case SEED: options->settings.seed = number(index, 0, UINT64_MAX); break;
  case PNG: options->png = optarg; break;
  case CHARTS: options->settings.charts = optarg; break;
  case HELP: show_help();
  case '?': refuse();
  default: *option_at(index)->value = option_at(index)->argument ? optarg : "";
  }
}

Options parse_options(int count, char **arguments) {
  struct option known[FIRST_OWN + MOST_OWN + 1] = {{0}};
  for (int i = 0; option_at(i); i++)
    known[i] = (struct option){option_at(i)->name,
                               option_at(i)->argument ? required_argument : no_argument, NULL, i};
  int cores = omp_get_num_procs();
  Options options = {{.agents = sim_info.agents,
                      .threads = cores < THRONG_MAX_THREADS ? (uint32_t)cores : THRONG_MAX_THREADS,
                      .charts = default_charts()}};
  for (int index = 0; (index = getopt_long(count, arguments, "", known, NULL)) != -1;)
    apply(&options, index);
  if (optind == count) return options;
  (void)fprintf(stderr, "unexpected argument '%s'\n", arguments[optind]);
  refuse();
}
