#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

enum { BAD_USAGE = 2 };

static const char help[] =
    "usage: [mpirun -n RANKS] throng-outbreak [OPTION...]\n"
    "An epidemic on a contact graph. It prints its curve as CSV, and then its hash.\n\n"
    "  --agents N    how many people, over all ranks (default: 1000000)\n"
    "  --ticks N     how many steps of a quarter of a day to take (default: 400)\n"
    "  --threads N   on each rank (default: 1)\n"
    "  --seed N      of the graph and of every random choice (default: 0)\n"
    "  --save FILE   write a checkpoint at the end\n"
    "  --every N     and after every N ticks\n"
    "  --load FILE   go on from a checkpoint, with its people and its seed\n"
    "  --help        show this\n";

static const struct option known[] = {{"agents", required_argument, NULL, 'a'},
                                      {"ticks", required_argument, NULL, 't'},
                                      {"threads", required_argument, NULL, 'j'},
                                      {"seed", required_argument, NULL, 'r'},
                                      {"every", required_argument, NULL, 'e'},
                                      {"save", required_argument, NULL, 's'},
                                      {"load", required_argument, NULL, 'l'},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

static bool read_number(const char *name, uint64_t least, uint64_t most, uint64_t *number) {
  char *end = NULL;
  errno = 0;
  *number = strtoull(optarg, &end, 10);
  if (*optarg >= '0' && *optarg <= '9' && !*end && !errno && *number >= least && *number <= most)
    return true;
  if (opterr)
    (void)fprintf(stderr, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'\n",
                  name, least, most, optarg);
  return false;
}

static bool apply(int key, const char *name, Options *options) {
  switch (key) {
  case 'a': return read_number(name, 1, THRONG_KEY_NUMBERS, &options->agents);
  case 't': return read_number(name, 0, UINT32_MAX, &options->ticks);
  case 'j': return read_number(name, 1, THRONG_MAX_THREADS, &options->threads);
  case 'r': return read_number(name, 0, UINT64_MAX, &options->seed);
  case 'e': return read_number(name, 1, UINT32_MAX, &options->every);
  case 's': options->save = optarg; return true;
  case 'l': options->load = optarg; return true;
  default: return false;
  }
}

static int refuse(const char *cause) {
  if (opterr) (void)fprintf(stderr, "%sTry 'throng-outbreak --help'.\n", cause);
  return BAD_USAGE;
}

int parse_options(int count, char **arguments, bool speaks, Options *options) {
  *options = (Options){.agents = 1000000, .ticks = 400, .threads = 1};
  opterr = speaks;
  for (int key = 0, index = 0; (key = getopt_long(count, arguments, "", known, &index)) != -1;) {
    if (key == 'h') return speaks && fputs(help, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    if (!apply(key, known[index].name, options)) return refuse("");
  }
  if (optind < count) return refuse("It takes only options.\n");
  return options->every && !options->save ? refuse("--every needs --save.\n") : PROCEED;
}
