/* The host's calls as values, for whoever records a run. Sends are missing: their messages can be
   read from the inboxes, which keeps sending free of this. */
#ifndef THRONG_WORLD_COMMANDS_H
#define THRONG_WORLD_COMMANDS_H

#include <throng/messages.h>

typedef enum {
  /* On a selection, just before it happens. */
  COMMAND_DESPAWN,
  COMMAND_REQUEST,         /* state */
  COMMAND_PAUSE,           /* on */
  COMMAND_DISABLE,         /* state, on */
  COMMAND_SET_TIME_LEFT,   /* state, number: the timer, time */
  COMMAND_SCALE_TIME_LEFT, /* state, factor */
  COMMAND_TRACE,           /* on */
  COMMAND_GIVE_KEYS,       /* number: the first */
  COMMAND_EVICT,
  /* Just before it happens. */
  COMMAND_STEP,       /* time */
  COMMAND_SPAWN,      /* number: the count */
  COMMAND_DISPATCH,   /* agent, message */
  COMMAND_TIE,        /* agent, state, number: what is tied, on: it is an agent */
  COMMAND_STEP_EVERY, /* number */
  COMMAND_INTERN,     /* data */
  COMMAND_IMPORT,     /* data, number: its size */
  /* Just after. */
  COMMAND_SET,      /* agent, number: the column */
  COMMAND_RAN,      /* agents: all of them, or else the one that is given */
  COMMAND_SIFTED,   /* the inboxes of the population */
  COMMAND_FAILED,   /* the last command, which changed nothing */
  COMMAND_REPLACED, /* all of the world's state */
  COMMAND_UNRECORDABLE
} CommandKind;

typedef struct {
  CommandKind kind;
  throng_population *population;
  const throng_selection *selection;
  throng_agent agent;
  const throng_message *message;
  const void *data;
  throng_state state;
  bool on;
  uint64_t number;
  throng_time time;
  double factor;
} Command;

typedef struct {
  void (*note)(void *context, const Command *command);
  void (*release)(void *context); /* when the world is destroyed */
  void *context;
} Journal;

#endif
