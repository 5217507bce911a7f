/* An inspector on the rig's world, and a client for it. The test's thread is the host too. */
#ifndef INSPECT_CLIENT_H
#define INSPECT_CLIENT_H

#include "support/rig.h"

#include <jansson.h>
#include <throng/inspect.h>

extern throng_inspector *inspector;
extern unsigned port;
extern char token[64];

void open_inspector(void);
void close_all(void);

/* A connection to the inspector, with this written to it. */
__attribute__((format(printf, 1, 2))) int begin_request(const char *format, ...);
int begin_question(const char *question); /* JSON, with ' for " */

/* Answers at the desk until the reply is in, and returns its status. */
int finish_request(int connection);
extern char reply[1 << 16];
const char *reply_body(void);

/* The answer lasts until the next question. */
__attribute__((format(printf, 1, 2))) const json_t *ask(const char *format, ...);
void expect_refusal(const char *question, const char *mentioned);
void expect_json(const json_t *answer, const char *key, const char *wanted); /* with ' for " */

#endif
