/* `throng run` at a terminal: line editing, history and completion. */
#ifndef THRONG_CLI_PROMPT_H
#define THRONG_CLI_PROMPT_H

#include "session.h"

/* Plays lines until `quit` or the end of input. An error does not end it. */
void play_prompt(Session *session);

#endif
