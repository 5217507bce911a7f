/* The script language of `throng run`. A new command is declared here, and has a row in commands.c.
 */
#ifndef THRONG_CLI_COMMANDS_H
#define THRONG_CLI_COMMANDS_H

#include "names.h"
#include "session.h"
#include "words.h"

#define SCOPE_WORD "in"

/* Plays one line, cutting it up in place. On an error reports it, and changes nothing. */
bool play_line(Session *session, char *line);

/* The throng_feature flags that playing the line needs. Cuts it up in place. */
uint32_t features_for_line(char *line);

/* What may follow the words typed so far. */
NameList names_after(const Session *session, Words typed);

void print_commands(void);

/* As `reload` does, for --watch. */
void reload_edited_chart(Session *session);

/* Gets the agents that the line names, or else all, and the words after them, in a number that its
   row allows. */
typedef bool Play(Session *session, SlotRange range, Words arguments);

Play send_command, dispatch_command;
Play set_command, guard_command;
Play step_command, trace_command;
Play show_command, count_command;
Play request_command, pause_command, resume_command, disable_command, enable_command;
Play spawn_command, despawn_command;
Play save_command, load_command, hash_command, reload_command;

/* Prints its outputs, and reports a failure. */
bool step_world(Session *session, throng_time duration);

#endif
