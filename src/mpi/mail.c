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

static void append(throng_mpi *mpi, Words *box, const Letter *head, const void *payload) {
  Letter *letter = padded_room(mpi, box, sizeof *head + head->size);
  if (!letter) return;
  *letter = *head;
  if (head->size) memcpy(letter->payload, payload, head->size);
}

/* One for no agent stays here, to be counted as undeliverable. */
static void post(throng_mpi *mpi, const Letter *head, const void *payload) {
  const Run *run = tg_mpi_run_of(mpi, head->receiver);
  int rank = run ? (int)run->rank : mpi->rank;
  append(mpi, &mpi->outboxes[rank], head, payload);
  mpi->stats.messages++;
  mpi->stats.crossing += rank != mpi->rank;
  mpi->stats.crossing_bytes += rank != mpi->rank ? words_of(head) * sizeof(uint64_t) : 0;
}

static void deliver(throng_mpi *mpi, const Letter *letter, throng_agent receiver) {
  throng_message message = {letter->event, letter->size ? letter->payload : NULL, letter->size,
                            letter->name, letter->origin};
  throng_status status =
      throng_forward(mpi->members[letter->population].population, receiver, &message);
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
static size_t list_letters(throng_mpi *mpi) {
  bool sorted = true;
  size_t count = mpi->spare.count = 0;
  Place *places = (Place *)tg_mpi_room(
      mpi, &mpi->spare, mpi->inbox.count / words_for(sizeof(Letter)) * words_for(sizeof(Place)));
  for (size_t word = 0; places && word < mpi->inbox.count; word += words_of(letter_at(mpi, word))) {
    places[count] = (Place){letter_at(mpi, word)->origin, word};
    sorted &= !count || places[count - 1].origin <= places[count].origin;
    count++;
  }
  if (!sorted) qsort(places, count, sizeof *places, by_origin);
  return count;
}

/* Receivers are found a few at a time, so that their misses in the cache overlap. */
static void deliver_inbox(throng_mpi *mpi) {
  enum { AT_ONCE = 64 };
  size_t total = list_letters(mpi);
  for (size_t done = 0; done < total; done += AT_ONCE) {
    const Place *places = (const Place *)mpi->spare.items + done;
    size_t count = total - done < AT_ONCE ? total - done : AT_ONCE;
    throng_agent receivers[AT_ONCE];
    for (size_t i = 0; i < count; i++)
      receivers[i] = throng_mpi_find(mpi, letter_at(mpi, places[i].word)->receiver);
    for (size_t i = 0; i < count; i++) deliver(mpi, letter_at(mpi, places[i].word), receivers[i]);
  }
}

static bool names_a_handle(const throng_event_info *event, const throng_message *message) {
  bool found = is_handle(message->origin);
  for (uint32_t i = 0; message->payload && i < event->field_count; i++) {
    throng_agent value = 0;
    if (event->fields[i].type == THRONG_AGENT)
      memcpy(&value, (const char *)message->payload + event->fields[i].offset, sizeof value);
    found |= is_handle(value);
  }
  return found;
}

throng_status throng_mpi_send(throng_mpi *mpi, uint64_t id, const throng_message *message) {
  if (!mpi || !message || message->scope) return THRONG_BAD_ARGUMENT;
  if (mpi->status) return mpi->status;
  const Run *run = tg_mpi_run_of(mpi, id);
  if (!run) return id < mpi->next_id ? THRONG_DESPAWNED : THRONG_BAD_AGENT;
  const throng_population *population = population_of(mpi, run);
  const throng_event_info *event =
      throng_event_about(throng_population_chart(population), message->event);
  if (!event) return THRONG_BAD_ID;
  if (message->size != (message->payload ? event->payload_size : 0)) return THRONG_BAD_ARGUMENT;
  if (names_a_handle(event, message)) return THRONG_BAD_AGENT;
  append(mpi, &mpi->unsent,
         &(Letter){id, message->origin, message->name, message->event,
                   (uint16_t)tg_mpi_population_index(mpi, population), (uint16_t)message->size},
         message->payload);
  return mpi->status;
}

bool tg_mpi_deliver_unsent(throng_mpi *mpi) {
  if (!mpi->any_unsent) return true;
  for (size_t word = 0; word < mpi->unsent.count;) {
    const Letter *letter = (const Letter *)(mpi->unsent.items + word);
    post(mpi, letter, letter->payload);
    word += words_of(letter);
  }
  mpi->unsent.count = 0;
  if (tg_mpi_exchange(mpi)) deliver_inbox(mpi);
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
  if (!tg_mpi_begin(mpi, TO_STEP, (uint64_t)dt) || !tg_mpi_deliver_unsent(mpi)) return mpi->status;
  throng_status status = throng_step(mpi->world, dt);
  if (tg_mpi_check(mpi, status, "the step failed: %s", throng_status_text(status)))
    post_outputs(mpi);
  if (tg_mpi_exchange(mpi)) deliver_inbox(mpi);
  return conclude(mpi);
}

throng_mpi_stats throng_mpi_traffic(const throng_mpi *mpi) {
  return mpi ? mpi->stats : (throng_mpi_stats){0};
}
