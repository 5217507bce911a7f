#include "inspect/client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

throng_inspector *inspector;
unsigned port;
char token[64], reply[1 << 16];
static json_t *last_answer;

void open_inspector(void) {
  EXPECT_OK(throng_inspector_open(world, NULL, &inspector));
  static const char start[] = "http://127.0.0.1:";
  const char *address = throng_inspector_address(inspector);
  cr_assert(!strncmp(address, start, strlen(start)));
  char *rest = NULL;
  port = (unsigned)strtoul(address + strlen(start), &rest, 10);
  cr_assert_eq(sscanf(rest, "/%63[0-9a-f]/", token), 1);
}

void close_all(void) {
  throng_inspector_close(inspector);
  json_decref(last_answer);
  rig_tear_down();
}

int begin_request(const char *format, ...) {
  int connection = socket(AF_INET, SOCK_STREAM, 0);
  struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
  cr_assert_eq(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
  va_list arguments;
  va_start(arguments, format);
  cr_assert_gt(vdprintf(connection, format, arguments), 0);
  va_end(arguments);
  return connection;
}

typedef struct {
  char text[2048];
} Json;

static Json requote(const char *text) {
  Json json;
  (void)snprintf(json.text, sizeof json.text, "%s", text);
  for (char *quote = json.text; (quote = strchr(quote, '\''));) *quote = '"';
  return json;
}

int begin_question(const char *question) {
  return begin_request(
      "POST /%s/api HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nContent-Length: %zu\r\n\r\n%s", token, port,
      strlen(question), requote(question).text);
}

int finish_request(int connection) {
  size_t size = 0;
  for (ssize_t count = 1; count > 0; size += (size_t)(count > 0 ? count : 0)) {
    while (!poll(&(struct pollfd){connection, POLLIN}, 1, 1)) throng_inspector_serve(inspector, 0);
    count = read(connection, reply + size, sizeof reply - 1 - size);
  }
  reply[size] = 0;
  close(connection);
  return (int)strtol(reply + strlen("HTTP/1.1 "), NULL, 10);
}

const char *reply_body(void) { return strstr(reply, "\r\n\r\n") + 4; }

const json_t *ask(const char *format, ...) {
  Json question;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(question.text, sizeof question.text, format, arguments);
  va_end(arguments);
  cr_assert_eq(finish_request(begin_question(question.text)), 200, "%s: %s", question.text, reply);
  json_decref(last_answer);
  last_answer = json_loads(reply_body(), 0, NULL);
  cr_assert_not_null(last_answer);
  return last_answer;
}

void expect_refusal(const char *question, const char *mentioned) {
  cr_assert_eq(finish_request(begin_question(question)), 400, "%s: %s", question, reply);
  cr_assert(strstr(reply_body(), mentioned), "%s: %s", question, reply);
}

void expect_json(const json_t *answer, const char *key, const char *wanted) {
  json_t *parsed = json_loads(requote(wanted).text, JSON_DECODE_ANY, NULL);
  cr_assert(json_equal(json_object_get(answer, key), parsed), "%s is not %s in %s", key, wanted,
            reply_body());
  json_decref(parsed);
}
