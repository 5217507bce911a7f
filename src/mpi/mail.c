/* Messages between ranks. Those within a rank take the same way, so all are ordered alike. */
#include "mpi/cluster.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  uint64_t receiver; /* an id */
  throng_agent origin;
  throng_symbol name;
  throng_event event;
  uint16_t population; /* whose chart has that event */
  uint16_t size;
  uint64_t payload[];
} Letter;

static size_t words_of(const Letter *letter) { return words_for(sizeof *letter + letter->size); }

/* One for no agent stays here, to be counted as undeliverable. */
static void post(throng_mpi *mpi, const Letter *head, const void *payload) {
  const Run *run = tg_mpi_run_of(mpi, head->receiver);
  int rank = run ? (int)run->rank : mpi->rank;
  size_t words = words_of(head);
  uint64_t *room = tg_mpi_room(mpi, &mpi->outboxes[rank], words);
  if (!room) return;
  room[words - 1] = 0;
  memcpy(room, head, sizeof *head);
  if (head->size) memcpy(((Letter *)room)->payload, payload, head->size);
  mpi->stats.messages++;
  mpi->stats.crossing += rank != mpi->rank;
  mpi->stats.crossing_bytes += rank != mpi->rank ? words * sizeof *room : 0;
}

static void deliver(throng_mpi *mpi, const Letter *letter, throng_agent receiver) {
  throng_message message = {letter->event, letter->size ? letter->payload : NULL, letter->size,
                            letter->name, letter->origin};
  throng_status status = throng_forward(mpi->populations[letter->population], receiver, &message);
  if (status) tg_mpi_check(mpi, status, "cannot deliver a message: %s", throng_status_text(status));
}

static const Letter *letter_at(const throng_mpi *mpi, size_t word) {
  return (const Letter *)(mpi->inbox.items + word);
}

/* The places of the inbox's letters, each after its origin, which qsort then puts in order. */
typedef struct {
  throng_agent origin;
  uint64_t word;
} Place;

static int by_origin(const void *a, const void *b) {
  const Place *x = a, *y = b;
  if (x->origin != y->origin) return x->origin < y->origin ? -1 : 1;
  return (x->word > y->word) - (x->word < y->word);
}

/* They come sorted while ids rise with ranks and slots. */
static size_t list_letters(throng_mpi *mpi, bool sorts) {
  bool sorted = true;
  size_t count = mpi->spare.count = 0;
  Place *places = (Place *)tg_mpi_room(
      mpi, &mpi->spare, mpi->inbox.count / words_for(sizeof(Letter)) * words_for(sizeof(Place)));
  for (size_t word = 0; places && word < mpi->inbox.count; word += words_of(letter_at(mpi, word))) {
    places[count] = (Place){letter_at(mpi, word)->origin, word};
    sorted &= !count || places[count - 1].origin <= places[count].origin;
    count++;
  }
  if (sorts && !sorted) qsort(places, count, sizeof *places, by_origin);
  return count;
}

/* Receivers are found a few at a time, so that their misses in the cache overlap. */
static void deliver_inbox(throng_mpi *mpi, bool by_origins) {
  enum { AT_ONCE = 64 };
  size_t total = list_letters(mpi, by_origins);
  for (size_t done = 0; done < total; done += AT_ONCE) {
    const Place *places = (const Place *)mpi->spare.items + done;
    size_t count = total - done < AT_ONCE ? total - done : AT_ONCE;
    throng_agent receivers[AT_ONCE];
    for (size_t i = 0; i < count; i++)
      receivers[i] = throng_mpi_find(mpi, letter_at(mpi, places[i].word)->receiver);
    for (size_t i = 0; i < count; i++) deliver(mpi, letter_at(mpi, places[i].word), receivers[i]);
  }
}

throng_status throng_mpi_send(throng_mpi *mpi, uint64_t id, const throng_message *message) {
  if (!mpi || !message || message->scope) return THRONG_BAD_ARGUMENT;
  if (mpi->status) return mpi->status;
  const Run *run = tg_mpi_run_of(mpi, id);
  if (!run) return id < mpi->next_id ? THRONG_DESPAWNED : THRONG_BAD_AGENT;
  const throng_event_info *event = throng_event_about(
      throng_population_chart(mpi->populations[run->population]), message->event);
  if (!event) return THRONG_BAD_ID;
  if (message->size != (message->payload ? event->payload_size : 0)) return THRONG_BAD_ARGUMENT;
  post(mpi,
       &(Letter){id, message->origin, message->name, message->event, (uint16_t)run->population,
                 (uint16_t)message->size},
       message->payload);
  return mpi->status;
}

bool tg_mpi_begin(throng_mpi *mpi, Purpose purpose, uint64_t argument) {
  if (!tg_mpi_agree(mpi, purpose, argument)) return false;
  int any = 0;
  for (int rank = 0; rank < mpi->ranks; rank++) any |= mpi->outboxes[rank].count > 0;
  MPI_Allreduce(MPI_IN_PLACE, &any, 1, MPI_INT, MPI_MAX, mpi->comm);
  if (!any) return true;
  if (tg_mpi_exchange(mpi)) deliver_inbox(mpi, false);
  return all_are_sound(mpi);
}

static void post_output(throng_mpi *mpi, const throng_output *output) {
  if (throng_key_number(output->origin) < 0)
    tg_mpi_check(mpi, THRONG_BAD_AGENT, "an agent has no id: spawn with throng_mpi_spawn");
  throng_population *sender = throng_population_of(mpi->world, output->agent);
  const throng_event_info *event =
      throng_event_about(throng_population_chart(sender), output->event);
  Letter head = {(uint64_t)throng_key_number(output->other),
                 output->origin,
                 output->name,
                 output->event,
                 (uint16_t)tg_mpi_population_index(mpi, sender),
                 (uint16_t)(event ? event->payload_size : 0)};
  post(mpi, &head, output->payload);
}

static void post_outputs(throng_mpi *mpi) {
  throng_outputs outputs = throng_world_outputs(mpi->world);
  for (size_t i = 0; i < outputs.count && !mpi->status; i++) {
    if (outputs.items[i].kind == THRONG_OUTPUT_MAIL) post_output(mpi, &outputs.items[i]);
    if (outputs.items[i].kind == THRONG_OUTPUT_SPAWNED)
      tg_mpi_check(mpi, THRONG_BAD_AGENT, "a callback spawned an agent, which then has no id");
  }
}

throng_status throng_mpi_step(throng_mpi *mpi, throng_time dt) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  if (!tg_mpi_begin(mpi, TO_STEP, (uint64_t)dt)) return mpi->status;
  throng_status status = throng_step(mpi->world, dt);
  if (tg_mpi_check(mpi, status, "the step failed: %s", throng_status_text(status)))
    post_outputs(mpi);
  if (tg_mpi_exchange(mpi)) deliver_inbox(mpi, true);
  return conclude(mpi);
}

throng_mpi_stats throng_mpi_traffic(const throng_mpi *mpi) {
  return mpi ? mpi->stats : (throng_mpi_stats){0};
}
