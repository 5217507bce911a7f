#include <gvc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <throng/draw.h>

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
  if (!error) return status;
  error->problem = problem;
  (void)snprintf(error->text, sizeof error->text, "error: %s: %.*s", what, (int)strcspn(why, "\n"),
                 why);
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

/* After a warning the picture may lack an edge or a label, so that is a failure too. */
static throng_status draw(const char *dot, throng_bytes *svg, throng_error *error) {
  if (!context) context = gvContext();
  Agraph_t *graph = agmemread(dot);
  if (!graph)
    return fail(error, THRONG_BAD_ARGUMENT, THRONG_PROBLEM_SYNTAX, "Graphviz cannot read the graph",
                *complaints ? complaints : "it is empty");
  char *picture = NULL;
  unsigned size = 0;
  bool drawn = gvLayout(context, graph, "dot") == 0 &&
               gvRenderData(context, graph, "svg", &picture, &size) == 0 && !*complaints;
  throng_status status = drawn ? deliver(picture, svg, error)
                               : fail(error, THRONG_LIMIT, THRONG_PROBLEM_LIMIT,
                                      "Graphviz cannot draw the graph", complaints);
  gvFreeRenderData(picture);
  gvFreeLayout(context, graph);
  agclose(graph);
  return status;
}

throng_status throng_draw_svg(const char *dot, throng_bytes *svg, throng_error *error) {
  if (error) *error = (throng_error){0};
  if (!dot || !svg)
    return fail(error, THRONG_BAD_ARGUMENT, THRONG_PROBLEM_STRUCTURE, "cannot draw",
                dot ? "the picture is null" : "the graph is null");
  pthread_mutex_lock(&turn);
  *complaints = 0;
  agusererrf hosts_handler = agseterrf(note_complaint);
  throng_status status = draw(dot, svg, error);
  agseterrf(hosts_handler);
  pthread_mutex_unlock(&turn);
  return status;
}
