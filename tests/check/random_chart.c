#include "random_chart.h"

#include "property/dice.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  Dice dice;
  FILE *file;
  int states, line;
} Writer;

static const char *some_raise(Writer *writer) {
  static const char *const raises[] = {"<raise event='a'/>", "<raise event='a.b'/>",
                                       "<raise event='c'/>"};
  return chance(&writer->dice, 20) ? PICK(&writer->dice, raises) : "";
}

static void write_transition(Writer *writer) {
  static const char *const triggers[] = {
      "",          "event='a'",   "event='a'",    "event='a.b'",  "event='c'",
      "event='*'", "event='a c'", "t:after='1s'", "t:after='2s'", "event='c' t:after='1s'"};
  static const char *const extras[] = {
      "", "", "type='internal'", "cond='random() > 0.5'", "cond='random() > 0.5'", "t:weight='1'"};
  fprintf(writer->file, "\n<transition %s", PICK(&writer->dice, triggers));
  fprintf(writer->file, " %s", PICK(&writer->dice, extras));
  if (chance(&writer->dice, 85))
    fprintf(writer->file, " target='s%d'", below(&writer->dice, writer->states));
  fprintf(writer->file, "><log label='%d'/>%s</transition>", ++writer->line, some_raise(writer));
}

static void write_children(Writer *writer, int first, int end, bool regions);

/* Its descendants are those before `end`. */
static void write_state(Writer *writer, int id, int end, bool may_be_final) {
  bool atomic = id + 1 == end, odd = chance(&writer->dice, atomic ? 10 : 30);
  bool final = atomic && odd && may_be_final, parallel = !atomic && odd;
  const char *element = parallel ? "parallel" : "state";
  if (final) element = "final";
  fprintf(writer->file, "\n<%s id='s%d'", element, id);
  if (!atomic && !parallel && chance(&writer->dice, 30))
    fprintf(writer->file, " initial='s%d'", between(&writer->dice, id + 1, end - 1));
  if (!final && chance(&writer->dice, 10)) fputs(" t:defer='a'", writer->file);
  fprintf(writer->file, "><onentry><log label='%d'/>%s</onentry>", ++writer->line,
          some_raise(writer));
  for (int i = final ? 0 : below(&writer->dice, 4); i > 0; i--) write_transition(writer);
  int first = id + 1;
  if (end - first > 1 && chance(&writer->dice, 40)) {
    fprintf(writer->file, "\n<history id='s%d' type='%s'>", first++,
            chance(&writer->dice, 50) ? "deep" : "shallow");
    writer->line++;
    if (chance(&writer->dice, 50)) fprintf(writer->file, "<transition target='s%d'/>", end - 1);
    fputs("</history>", writer->file);
  }
  write_children(writer, first, end, parallel);
  fprintf(writer->file, "</%s>", element);
}

static void write_children(Writer *writer, int first, int end, bool regions) {
  for (int id = first, next = 0; id < end; id = next) {
    next = chance(&writer->dice, 50) ? id + 1 : between(&writer->dice, id + 1, end);
    write_state(writer, id, next, !regions && id > 0);
  }
}

char *random_scxml(uint64_t seed, int states) {
  char *text = NULL;
  size_t size = 0;
  Writer writer = {{seed}, open_memstream(&text, &size), states, 1};
  if (!writer.file) abort();
  fputs("<scxml xmlns:t='urn:throng'>", writer.file);
  if (chance(&writer.dice, 20)) write_transition(&writer);
  write_children(&writer, 0, states, false);
  fputs("</scxml>", writer.file);
  fclose(writer.file);
  return text;
}
