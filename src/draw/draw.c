#include <gvc.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <throng/draw.h>

/* dot recurses once for each node of a path, and its time grows faster than the graph. */
enum { MOST_NODES = 30000, STACK_SIZE = 128 << 20 };

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

/* These belong to whoever has the turn. */
static GVC_t *context; /* kept, since its plugins cannot be unloaded cleanly */
static char complaints[512];

/* Graphviz hands over each message in pieces. */
static int note_complaint(char *piece) {
  size_t used = strlen(complaints);
  (void)snprintf(complaints + used, sizeof complaints - used, "%s", piece);
  return 0;
}

static throng_status fail(throng_error *error, throng_status status, throng_problem problem,
                          const char *what, const char *why) {
  char cause[sizeof error->text];
  (void)snprintf(cause, sizeof cause, "%s: %.*s", what, (int)strcspn(why, "\n"), why);
  throng_set_error(error, problem, (throng_location){0}, cause);
  return status;
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

/* Graphviz can mark a line of a label only as an anchor, in a group with the id "a_t7". This makes
   that a class, and drops the anchors, and the titles that would show node names as tooltips.
   Text is escaped, so each '<' starts a tag. */
static throng_status append_tidied(throng_bytes *svg, const char *from) {
  static const char marked[] = "<g id=\"a_", classed[] = "<g class=\"";
  throng_status status = THRONG_OK;
  while (*from && !status) {
    const char *next = from + 1 + strcspn(from + 1, "<");
    if (starts_with(from, marked)) {
      status = throng_bytes_append(svg, classed, strlen(classed));
      from += strlen(marked);
    }
    bool dropped = starts_with(from, "<a ") || starts_with(from, "</a>") ||
                   starts_with(from, "<title>") || starts_with(from, "</title>");
    if (!status && !dropped) status = throng_bytes_append(svg, from, (size_t)(next - from));
    from = next;
  }
  return status;
}

static throng_status deliver(const char *picture, throng_bytes *svg, throng_error *error) {
  size_t start = svg->size;
  throng_status status = append_tidied(svg, picture);
  if (!status) return THRONG_OK;
  if (svg->size > start) ((char *)svg->data)[svg->size = start] = 0;
  return fail(error, status, THRONG_PROBLEM_MEMORY, "cannot keep the picture",
              throng_status_text(status));
}

typedef struct {
  const char *dot;
  char *picture;
  throng_status status;
  throng_error *error;
} Job;

/* After a warning the picture may lack an edge or a label, so that is a failure too. */
static throng_status lay_out(Job *job, Agraph_t *graph) {
  if (agnnodes(graph) > MOST_NODES)
    return fail(job->error, THRONG_LIMIT, THRONG_PROBLEM_LIMIT, "the chart is too large to draw",
                "it has over 30,000 states and transitions");
  unsigned size = 0;
  bool drawn = gvLayout(context, graph, "dot") == 0 &&
               gvRenderData(context, graph, "svg", &job->picture, &size) == 0 && !*complaints;
  gvFreeLayout(context, graph);
  return drawn ? THRONG_OK
               : fail(job->error, THRONG_LIMIT, THRONG_PROBLEM_LIMIT,
                      "Graphviz cannot draw the graph", complaints);
}

static void draw(Job *job) {
  pthread_mutex_lock(&turn);
  *complaints = 0;
  agusererrf hosts_handler = agseterrf(note_complaint);
  if (!context) context = gvContext();
  Agraph_t *graph = agmemread(job->dot);
  job->status =
      graph ? lay_out(job, graph)
            : fail(job->error, THRONG_BAD_ARGUMENT, THRONG_PROBLEM_SYNTAX,
                   "Graphviz cannot read the graph", *complaints ? complaints : "it is empty");
  if (graph) agclose(graph);
  agseterrf(hosts_handler);
  pthread_mutex_unlock(&turn);
}

/* Graphviz would read some of the graph's numbers in the host's locale. */
static void *draw_in_plain_locale(void *argument) {
  Job *job = argument;
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) {
    job->status = fail(job->error, THRONG_NO_MEMORY, THRONG_PROBLEM_MEMORY, "cannot draw",
                       throng_status_text(THRONG_NO_MEMORY));
    return NULL;
  }
  uselocale(plain);
  draw(job);
  uselocale(LC_GLOBAL_LOCALE);
  freelocale(plain);
  return NULL;
}

/* The caller's stack may be small. Returns an error number. */
static int draw_on_large_stack(Job *job) {
  pthread_attr_t attributes;
  pthread_t thread;
  int failure = pthread_attr_init(&attributes);
  if (failure) return failure;
  failure = pthread_attr_setstacksize(&attributes, STACK_SIZE);
  if (!failure) failure = pthread_create(&thread, &attributes, draw_in_plain_locale, job);
  pthread_attr_destroy(&attributes);
  return failure ? failure : pthread_join(thread, NULL);
}

throng_status throng_draw_svg(const char *dot, throng_bytes *svg, throng_error *error) {
  if (error) *error = (throng_error){0};
  if (!dot || !svg)
    return fail(error, THRONG_BAD_ARGUMENT, THRONG_PROBLEM_STRUCTURE, "cannot draw",
                dot ? "the picture is null" : "the graph is null");
  Job job = {dot, .error = error};
  int failure = draw_on_large_stack(&job);
  if (failure)
    return fail(error, THRONG_NO_MEMORY, THRONG_PROBLEM_MEMORY, "cannot start a thread",
                strerror(failure));
  if (!job.status) job.status = deliver(job.picture, svg, error);
  gvFreeRenderData(job.picture);
  return job.status;
}
