/* What `throng run` does while it waits: it follows edits, and answers the inspector. */
#ifndef THRONG_CLI_WAITING_H
#define THRONG_CLI_WAITING_H

#include "session.h"

/* Until standard input can be read, or else until an edit is complete, for which it returns true.
 */
bool wait_for_edit_or_input(Session *session);

/* Until the inspector's page allows a step. */
void wait_for_permission(Session *session);

/* Steps in real time, as the page allows, until the program is interrupted. */
void run_until_interrupted(Session *session);

#endif
