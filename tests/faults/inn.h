/* The charts in charts/, which have something of everything, and a day in their world. */
#ifndef FAULTS_INN_H
#define FAULTS_INN_H

#include <throng/formats.h>
#include <throng/throng.h>

#define CHARTS THRONG_SOURCE_DIR "/tests/faults/charts/"

/* Loads the chart, and appends it as SCXML, as a header and as DOT. */
throng_status transcribe(const char *path, throng_bytes *text, throng_error *error);

/* Plays top.scxml through every kind of call, with a snapshot in `file`, and appends its logs and
   last hash. At the first call that fails it calls `relieve`, and returns that status if the world
   works from then on. */
throng_status spend_a_day(const char *file, throng_bytes *diary, void (*relieve)(void));

#endif
