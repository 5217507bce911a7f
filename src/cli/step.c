/* `step` and `trace`: advancing the clock, and printing what the agents had to say. */
#include "commands.h"

#include "print.h"
#include "waiting.h"

#include <inttypes.h>
#include <string.h>

/* A loop in a chart tends to stop the whole crowd at once. */
enum { MAX_STOPS_SHOWN = 10 };

/* Null for an eventless or timed transition. */
static const char *event_name(const Session *session, const throng_output *output) {
  const char *full = output->name ? throng_symbol_text(session->world, output->name) : NULL;
  const throng_event_info *event = throng_event_about(session->chart, output->event);
  return full || !event ? full : event->name;
}

static const char *state_name(const Session *session, throng_state id, const char *otherwise) {
  return id ? throng_state_about(session->chart, id)->name : otherwise;
}

static void print_json_name(const char *key, const char *name) {
  printf(",\"%s\":", key);
  if (name)
    print_quoted(stdout, name);
  else
    fputs("null", stdout);
}

static void print_json_transition(const Session *session, const throng_output *output) {
  printf("{\"agent\":%" PRIu32 ",\"time\":", throng_slot_of(output->agent));
  print_seconds(stdout, output->time);
  print_json_name("source", state_name(session, output->source, NULL));
  print_json_name("target", state_name(session, output->target, NULL));
  print_json_name("event", event_name(session, output));
  fputs(",\"data\":{", stdout);
  print_payload(standard_printer(session), throng_event_about(session->chart, output->event),
                output->payload);
  puts("}}");
}

static void print_sentence(const Session *session, FILE *stream, const throng_output *output) {
  Printer out = {stream, session->world};
  fputc('[', stream);
  print_seconds(stream, output->time);
  fprintf(stream, "s] agent %" PRIu32 ": ", throng_slot_of(output->agent));
  const char *event = event_name(session, output);
  switch (output->kind) {
  case THRONG_OUTPUT_LOG: fprintf(stream, "log: %s", output->text); break;
  case THRONG_OUTPUT_STOPPED: fprintf(stream, "stopped: %s", output->text); break;
  case THRONG_OUTPUT_INBOX_FULL: fputs(output->text, stream); break;
  case THRONG_OUTPUT_MAIL:
  case THRONG_OUTPUT_MESSAGE: fprintf(stream, "to host: %s", event ? event : ""); break;
  case THRONG_OUTPUT_SPAWNED:
    fputs("spawned", stream);
    print_member(out, true, "agent", THRONG_AGENT, &output->other);
    break;
  case THRONG_OUTPUT_RELEASED: fprintf(stream, "released %" PRIu64, output->other); break;
  case THRONG_OUTPUT_TRANSITION:
    fprintf(stream, "%s %s%s", state_name(session, output->source, "(chart)"),
            output->target ? "-> " : "", state_name(session, output->target, "stays"));
    if (event) fprintf(stream, " on %s", event);
  }
  print_payload(out, throng_event_about(session->chart, output->event), output->payload);
  fputc('\n', stream);
}

static FILE *stream_for(const Session *session, throng_output_kind kind) {
  bool wanted =
      kind == THRONG_OUTPUT_TRANSITION || (kind == THRONG_OUTPUT_MESSAGE && !session->json);
  return wanted ? stdout : stderr;
}

static void print_output(const Session *session, const throng_output *output) {
  FILE *stream = stream_for(session, output->kind);
  fflush(stream == stdout ? stderr : stdout); /* keeps the order where both reach one screen */
  if (session->json && stream == stdout)
    print_json_transition(session, output);
  else
    print_sentence(session, stream, output);
}

static void print_outputs(const Session *session) {
  throng_outputs outputs = throng_world_outputs(session->world);
  size_t stops = 0;
  for (size_t i = 0; i < outputs.count; i++)
    if (outputs.items[i].kind != THRONG_OUTPUT_STOPPED || ++stops <= MAX_STOPS_SHOWN)
      print_output(session, &outputs.items[i]);
  if (stops > MAX_STOPS_SHOWN) warn_of(session, "%zu agents were stopped in this step", stops);
}

bool step_world(Session *session, throng_time duration) {
  throng_status status = throng_step(session->world, duration);
  if (status == THRONG_LIMIT) return fail(session, "the step runs past the clock's end");
  print_outputs(session);
  return succeeded(session, status);
}

bool step_command(Session *session, SlotRange range, Words arguments) {
  (void)range;
  /* A duration may have a space before its unit. */
  bool spaced = arguments.count > 1;
  char text[64];
  int length = snprintf(text, sizeof text, "%s%s%s", arguments.items[0], spaced ? " " : "",
                        spaced ? arguments.items[1] : "");
  throng_time duration = 0;
  throng_status status =
      length < (int)sizeof text ? throng_parse_duration(text, &duration) : THRONG_BAD_ARGUMENT;
  if (status == THRONG_BAD_ARGUMENT)
    return fail(session, "expected a duration, as in 16ms, 1.5s or 250us, not '%s'", text);

  if (status == THRONG_LIMIT) return fail(session, "a step of %s runs past the clock's end", text);
  wait_for_permission(session);
  return step_world(session, duration);
}

bool trace_command(Session *session, SlotRange range, Words arguments) {
  const char *mode = arguments.count ? arguments.items[0] : "on";
  bool on = strcmp(mode, "on") == 0;
  if (!on && strcmp(mode, "off") != 0) return fail(session, "expected 'off', not '%s'", mode);
  return succeeded(session, throng_trace(select_range(session, range), on));
}
