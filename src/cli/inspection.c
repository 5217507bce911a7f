#include "inspection.h"

#include <stdio.h>
#include <throng/inspect.h>

#ifdef THRONG_HAS_INSPECT

bool open_inspector(Session *session) {
  throng_error error;
  throng_inspector_desc desc = {.error = &error};
  if (throng_inspector_open(session->world, &desc, &session->inspector))
    return fail_with(NULL, &error);
  throng_inspector_pause(session->inspector, session->prompts);
  fprintf(stderr, "inspector: %s\n", throng_inspector_address(session->inspector));
  fflush(stderr);
  return true;
}

void close_inspector(Session *session) { throng_inspector_close(session->inspector); }

bool poll_inspector(Session *session, throng_time patience) {
  return throng_inspector_poll(session->inspector, patience);
}

void serve_inspector(Session *session, throng_time duration) {
  throng_inspector_serve(session->inspector, duration);
}

void show_errors_in_inspector(Session *session, const throng_builder *builder) {
  throng_inspector_show_errors(session->inspector, builder);
}

#else

bool open_inspector(Session *session) {
  (void)session;
  return fail(NULL,
              "this throng was built without the inspector, which needs civetweb and Graphviz");
}

void close_inspector(Session *session) { (void)session; }

bool poll_inspector(Session *session, throng_time patience) {
  (void)session, (void)patience;
  return true;
}

void serve_inspector(Session *session, throng_time duration) { (void)session, (void)duration; }

void show_errors_in_inspector(Session *session, const throng_builder *builder) {
  (void)session, (void)builder;
}

#endif
