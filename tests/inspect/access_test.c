#include "inspect/client.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void set_up(void) {
  rig_set_up();
  describe_switch();
  start(3);
  open_inspector();
}

TestSuite(access, .init = set_up, .fini = close_all);

static int get(const char *root, const char *page, const char *host, const char *headers) {
  return finish_request(begin_request("GET /%s/%s HTTP/1.1\r\nHost: %s:%u\r\n%s\r\n", root, page,
                                      host, port, headers));
}

Test(access, every_page_needs_the_token) {
  cr_assert_eq(get(token, "chart.svg", "127.0.0.1", ""), 200);
  cr_assert(strstr(reply_body(), "<svg") && strstr(reply, "default-src 'none'"));
  cr_assert_eq(strlen(token), 32);
  cr_assert_eq(get(token, "../../etc/passwd", "127.0.0.1", ""), 403);
  cr_assert_eq(get(token, "CMakeLists.txt", "127.0.0.1", ""), 404);
  token[31] ^= 1;
  cr_assert_eq(get(token, "chart.svg", "127.0.0.1", ""), 403);
  cr_assert_eq(get("", "", "127.0.0.1", ""), 403);
  cr_assert_eq(finish_request(begin_question("{'do':'pause'}")), 403);
  cr_assert(throng_inspector_poll(inspector, 0));
}

Test(access, other_hosts_and_origins_are_refused) {
  char origin[64];
  (void)snprintf(origin, sizeof origin, "Origin: http://localhost:%u\r\n", port);
  cr_assert_eq(get(token, "chart.svg", "localhost", origin), 200);
  cr_assert_eq(get(token, "chart.svg", "127.0.0.1", origin), 403);
  cr_assert_eq(get(token, "chart.svg", "localhost", "Origin: null\r\n"), 403);
  cr_assert_eq(get(token, "chart.svg", "localhost.example", ""), 403);
  cr_assert_eq(finish_request(begin_request("GET /%s/chart.svg HTTP/1.0\r\n\r\n", token)), 403);
}

Test(access, its_only_listener_is_on_loopback) {
  int listeners = 0;
  for (int file = 0; file < 256; file++) {
    struct sockaddr_in address = {0};
    int listens = 0;
    if (getsockopt(file, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){sizeof listens}) ||
        !listens || getsockname(file, (struct sockaddr *)&address, &(socklen_t){sizeof address}) ||
        address.sin_family == AF_UNIX)
      continue;
    listeners++;
    cr_assert(address.sin_family == AF_INET && address.sin_addr.s_addr == htonl(INADDR_LOOPBACK));
  }
  cr_assert_eq(listeners, 1);
}

Test(access, each_inspector_has_its_own_token_and_a_taken_port_is_named) {
  throng_inspector *second = NULL;
  throng_error error;
  throng_inspector_desc desc = {.port = (uint16_t)port, .error = &error};
  EXPECT_STATUS(throng_inspector_open(world, &desc, &second), THRONG_BAD_FILE);
  cr_assert(strstr(error.text, "cannot listen on 127.0.0.1:"));
  EXPECT_OK(throng_inspector_open(world, NULL, &second));
  cr_assert_null(strstr(throng_inspector_address(second), token));
  throng_inspector_close(second);
}

Test(access, bad_requests_name_their_fault) {
  expect_refusal("{'do':", "not JSON");
  expect_refusal("[]", "names nothing");
  expect_refusal("{'do':'overview','population':1}", "no such population");
  expect_refusal("{'do':'agent'}", "no living agent");
  expect_refusal("{'do':'agent','agent':4294967296}", "no living agent");
  expect_refusal("{'do':'send','event':'flip','agent':'0'}", "no living agent");
  expect_refusal("{'do':'list','state':99}", "no such state");
  expect_refusal("{'do':'send','event':'flop'}", "flop");
  expect_refusal("{'do':'send','event':'add','fields':{'x':'1'}}", "no field");
  expect_refusal("{'do':'set','agent':0,'column':1,'value':'1.5'}", "whole number");
  expect_refusal("{'do':'set','agent':0,'column':1,'value':'1','version':77}", "reloaded");
  cr_assert_eq(get(token, "api", "127.0.0.1", ""), 400);
  run_for(0);
  expect_stats((throng_stats){0});
}

Test(access, a_question_that_the_host_never_answers_has_no_effect) {
  int connection = begin_question("{'do':'send','event':'flip'}");
  throng_inspector_close(inspector);
  inspector = NULL;
  cr_assert_neq(finish_request(connection), 200);
  run_for(0);
  cr_assert(is_in(0, "Off"));
}

static int count_open_files(void) {
  int count = 0;
  for (int file = 0; file < 256; file++) count += fcntl(file, F_GETFD) != -1;
  return count;
}

/* There are more silent connections than threads to serve them, so some still wait their turn. */
Test(access, closing_leaves_no_connection_open) {
  enum { CALLERS = 20 };
  int connections[CALLERS], before = count_open_files();
  for (int i = 0; i < CALLERS; i++) connections[i] = begin_request("GET");
  for (int i = 0; i < 2000 && count_open_files() < before + 2 * CALLERS; i++) poll(NULL, 0, 1);
  throng_inspector_close(inspector);
  inspector = NULL;
  for (int i = 0; i < CALLERS; i++) cr_assert_eq(close(connections[i]), 0);
  cr_assert_eq(count_open_files(), before - 1, "the listener goes too");
}
