#include "inspect/server.h"

#include "inspect/answers.h"
#include "inspect/page_files.h"
#include "inspect/sockets.h"

#include <civetweb.h>
#include <stdlib.h>
#include <string.h>
#include <throng/draw.h>

enum { LONGEST_QUESTION = 64 << 10 };

typedef struct mg_connection Connection;

static int respond(Connection *connection, int status, const char *type, const void *body,
                   size_t size) {
  mg_printf(connection,
            "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %zu\r\n"
            "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
            "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'\r\n"
            "Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n"
            "Cache-Control: no-store\r\nConnection: close\r\n\r\n",
            status, mg_get_response_code_text(connection, status), type, size);
  mg_write(connection, body, size);
  return status;
}

/* The host may have given jansson an allocator. */
static void free_dump(char *text) {
  json_free_t release = NULL;
  json_get_alloc_funcs(NULL, &release);
  if (text) release(text);
}

static int give_answer(Connection *connection, Answer answer) {
  static const char starved[] = "{\"error\":\"out of memory\"}";
  char *text = json_dumps(answer.body, JSON_COMPACT);
  const char *body = text ? text : starved;
  int status = respond(connection, text ? (int)answer.status : HTTP_FAILED, "application/json",
                       body, strlen(body));
  json_decref(answer.body);
  free_dump(text);
  return status;
}

/* It takes the question. */
static Answer ask(Server *server, json_t *question) {
  Ticket ticket = {question};
  if (!tg_ask_host(&server->desk, &ticket))
    ticket.answer = tg_decline(HTTP_UNAVAILABLE, "the program is not polling the inspector");
  json_decref(question);
  return ticket.answer;
}

static size_t read_body(void *buffer, size_t room, void *connection) {
  int count = mg_read(connection, buffer, room);
  return count < 0 ? (size_t)-1 : (size_t)count;
}

static Answer pass_on_question(Server *server, Connection *connection) {
  long long size = mg_get_request_info(connection)->content_length;
  if (size < 0 || size > LONGEST_QUESTION)
    return tg_decline(HTTP_BAD_REQUEST, "a request needs a Content-Length of at most %d",
                      LONGEST_QUESTION);
  json_error_t error;
  json_t *question = json_load_callback(read_body, connection, 0, &error);
  return question ? ask(server, question)
                  : tg_decline(HTTP_BAD_REQUEST, "the request is not JSON: %s", error.text);
}

/* Laying out can take long, so the host only writes the graph. */
static int give_picture(Server *server, Connection *connection) {
  const char *query = mg_get_request_info(connection)->query_string;
  char number[16] = "";
  if (query) mg_get_var(query, strlen(query), "population", number, sizeof number);
  Answer graph = ask(server, json_pack("{ss sI}", "do", "dot", "population",
                                       (json_int_t)strtol(number, NULL, 10)));
  if (graph.status != HTTP_OK || !graph.body) return give_answer(connection, graph);
  throng_bytes svg = {0};
  throng_error error;
  int status = throng_draw_svg(json_string_value(json_object_get(graph.body, "dot")), &svg, &error)
                   ? give_answer(connection, tg_decline(HTTP_FAILED, "%s", error.text))
                   : respond(connection, HTTP_OK, "image/svg+xml", svg.data, svg.size);
  throng_bytes_release(&svg);
  json_decref(graph.body);
  return status;
}

static int give_file(Connection *connection, const char *name) {
  for (const PageFile *file = tg_page_files; file->name; file++)
    if (strcmp(file->name, name) == 0)
      return respond(connection, HTTP_OK, mg_get_builtin_mime_type(name), file->bytes, file->size);
  return give_answer(connection, tg_decline(HTTP_NOT_FOUND, "there is no such page"));
}

/* It handles every request, so civetweb's own ways to files and scripts are never reached. */
static int handle(Connection *connection) {
  const struct mg_request_info *request = mg_get_request_info(connection);
  Server *server = request->user_data;
  const char *refusal = tg_refusal(
      &server->token, (Caller){request->local_uri, mg_get_header(connection, "Host"),
                               mg_get_header(connection, "Origin"), request->server_port});
  if (refusal) return give_answer(connection, tg_decline(HTTP_FORBIDDEN, "%s", refusal));
  const char *name = request->local_uri + strlen(server->token.root);
  bool is_question = strcmp(name, "api") == 0;
  if (strcmp(request->request_method, is_question ? "POST" : "GET") != 0)
    return give_answer(connection, tg_decline(HTTP_BAD_REQUEST, "this page takes another method"));
  if (is_question) return give_answer(connection, pass_on_question(server, connection));
  if (strcmp(name, "chart.svg") == 0) return give_picture(server, connection);
  return give_file(connection, *name ? name : "index.html");
}

static throng_status give_up(throng_error *error, const char *what, const char *detail) {
  char cause[sizeof error->text];
  (void)snprintf(cause, sizeof cause, "the inspector cannot %s%s", what, detail);
  throng_set_error(error, THRONG_PROBLEM_FILE, (throng_location){0}, cause);
  return THRONG_BAD_FILE;
}

static bool listen_on(Server *server, const char *socket) {
  /* A browser opens connections before it needs them, and each holds a thread. */
  const char *options[] = {"listening_ports",    socket, "num_threads", "12",
                           "request_timeout_ms", "5000", NULL};
  mg_init_library(0);
  server->context = mg_start(&(struct mg_callbacks){.begin_request = handle}, server, options);
  struct mg_server_port bound;
  if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1) return false;
  server->port = (uint16_t)bound.port;
  (void)snprintf(server->address, sizeof server->address, "http://127.0.0.1:%u%s", server->port,
                 server->token.root);
  return true;
}

throng_status tg_start_server(Server *server, uint16_t port, throng_error *error) {
  if (!tg_make_token(&server->token)) return give_up(error, "get random bytes for its token", "");
  if (!tg_open_desk(&server->desk)) return give_up(error, "make a lock", "");
  char socket[sizeof "127.0.0.1:65535"];
  (void)snprintf(socket, sizeof socket, "127.0.0.1:%u", port);
  if (listen_on(server, socket)) return THRONG_OK;
  tg_stop_server(server);
  return give_up(error, "listen on ", socket);
}

void tg_stop_server(Server *server) {
  tg_close_desk(&server->desk);
  tg_end_reading(server->port);
  mg_stop(server->context);
  tg_close_stranded_sockets(server->port);
  mg_exit_library();
  tg_destroy_desk(&server->desk);
}
