/* The inspector, if this build has it. With none open, these do nothing and allow every step. */
#ifndef THRONG_CLI_INSPECTION_H
#define THRONG_CLI_INSPECTION_H

#include "session.h"

/* Prints its address, or reports a failure. */
bool open_inspector(Session *session);
void close_inspector(Session *session);

bool poll_inspector(Session *session, throng_time patience);
void serve_inspector(Session *session, throng_time duration);
void show_errors_in_inspector(Session *session, const throng_builder *builder);

#endif
