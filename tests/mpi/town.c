#include "town.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COLUMNS \
  "<data id='friend' t:type='agent'/><data id='trail' t:type='u32'/>" \
  "<data id='noise' t:type='u32' t:shared='true' expr='1'/>"
#define LISTEN "<assign location='trail' expr='trail * 31 + _event.data.word + noise'/>"
#define SAY(event, to) "<send event='" event "' targetexpr='" to "'"
#define WORD "><param name='word' expr='trail'/></send>"

/* Its delay is filled in. */
static const char person[] =
    "<scxml xmlns:t='urn:throng' name='person'><datamodel>" COLUMNS "</datamodel>"
    "<t:event name='news'><t:field name='word' type='u32'/></t:event>"
    "<t:event name='thanks'><t:field name='word' type='u32'/></t:event>"
    "<transition event='thanks'>" LISTEN "</transition>"
    "<transition event='leave'><t:despawn/></transition>"
    "<state id='Quiet'><transition t:afterexpr='%s' target='Telling'/></state>"
    "<state id='Telling'><onentry>" SAY("news", "friend")
        WORD SAY("news", "friend") " delay='150ms'" WORD
                                   "</onentry><transition event='news' target='Quiet'>" LISTEN SAY(
                                       "thanks", "_event.origin") WORD
    "</transition><transition t:after='250ms' target='Quiet'/></state></scxml>";

/* Its events have other ids and layouts. */
static const char crier[] =
    "<scxml xmlns:t='urn:throng' name='crier'><datamodel>" COLUMNS "</datamodel>"
    "<t:event name='thanks'><t:field name='volume' type='f64'/><t:field name='word' "
    "type='u32'/></t:event>"
    "<t:event name='news'><t:field name='volume' type='f64'/><t:field name='word' "
    "type='u32'/></t:event>"
    "<state id='Listening'><transition event='news'>" LISTEN SAY("thanks", "_event.origin") WORD
    "</transition></state></scxml>";

void expect(bool holds, const char *what, const char *file, int line) {
  if (holds) return;
  (void)fprintf(stderr, "%s:%d: on rank %d, this is false: %s\n", file, line, world_rank(), what);
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  abort();
}

void expect_failure(const Town *town, throng_status got, throng_status wanted,
                    const char *mentioned) {
  expect(got == wanted && strstr(town->error.text, mentioned), mentioned, town->error.text, got);
}

int world_rank(void) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

static throng_population *add_population(Town *town, size_t index, const char *text) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_text(builder, text, strlen(text), NULL);
  town->charts[index] = throng_build(builder, &town->error);
  throng_builder_destroy(builder);
  expect(town->charts[index], town->error.text, __FILE__, __LINE__);
  throng_population *population = NULL;
  throng_population_desc desc = {town->charts[index], .features = THRONG_WITH_KEYS};
  EXPECT(!throng_population_create(town->world, &desc, &population));
  return population;
}

Town *make_town(int ranks, throng_world_desc desc, bool by_chance) {
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world_rank() < ranks ? 0 : MPI_UNDEFINED, 0, &comm);
  if (comm == MPI_COMM_NULL) return NULL;
  Town *town = calloc(1, sizeof *town);
  if (!town) abort();
  *town = (Town){comm, world_rank(), ranks};
  EXPECT(!throng_world_create(&desc, &town->world));
  char text[sizeof person + 32];
  (void)snprintf(text, sizeof text, person,
                 by_chance ? "0.3 * random()" : "0.01 * (1 + trail % 30)");
  town->people = add_population(town, 0, text);
  town->criers = add_population(town, 1, crier);
  return town;
}

Town *open_town(int ranks, uint32_t threads) {
  Town *town = make_town(ranks, (throng_world_desc){.seed = 5, .threads = threads}, true);
  if (town)
    EXPECT(!throng_mpi_open(&(throng_mpi_desc){town->comm, town->world, &town->error}, &town->mpi));
  return town;
}

/* A tenth tell a crier, and the rest one of a few, so that many messages meet. */
uint64_t friend_of(uint64_t id) {
  return id % 10 ? id * 7919 % 5003 * 7 % PEOPLE : PEOPLE + id % CRIERS;
}

void give_friends(Town *town) {
  throng_id_range own;
  EXPECT(!throng_mpi_spawn(town->mpi, town->people, PEOPLE, &own));
  EXPECT(!throng_mpi_spawn(town->mpi, town->criers, CRIERS, NULL));
  for (uint64_t id = own.first; id < own.first + own.count; id++) {
    throng_agent agent = throng_mpi_find(town->mpi, id), friend = throng_key(friend_of(id));
    EXPECT(!throng_set(town->people, agent, 1, &friend, sizeof friend));
    EXPECT(!throng_set(town->people, agent, 2, &(uint32_t){(uint32_t)id}, sizeof(uint32_t)));
  }
}

Town *fill_town(int ranks, uint32_t threads) {
  Town *town = open_town(ranks, threads);
  if (town) give_friends(town);
  return town;
}

void close_town(Town *town) {
  if (!town) return;
  throng_mpi_close(town->mpi);
  throng_world_destroy(town->world);
  for (size_t i = 0; i < 2; i++) throng_chart_destroy(town->charts[i]);
  MPI_Comm_free(&town->comm);
  free(town);
}

void play(Town *town, uint32_t first, uint32_t end) {
  for (uint32_t tick = first; town && tick < end; tick++) {
    throng_message thanks = {throng_find_event(town->charts[0], "thanks"), &tick, sizeof tick};
    throng_message leave = {throng_find_event(town->charts[0], "leave")};
    if (town->rank == town->ranks - 1) {
      EXPECT(!throng_mpi_send(town->mpi, 7 * (uint64_t)tick + 700, &thanks));
      EXPECT(!throng_mpi_send(town->mpi, 7 * (uint64_t)tick, &leave));
    }
    if (tick == 2) *(uint32_t *)throng_column_write(town->people, 3, THRONG_U32) = 9;
    EXPECT(!throng_mpi_step(town->mpi, TICK));
  }
}

uint64_t final_hash(Town *town) {
  uint64_t hash = 0;
  if (town) EXPECT(!throng_mpi_hash(town->mpi, &hash));
  close_town(town);
  MPI_Bcast(&hash, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  return hash;
}
