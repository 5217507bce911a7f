/* Keeping the ranks' worlds alike. Any difference would make results depend on where agents are. */
#include "mpi/cluster.h"

#include <string.h>

/* Its SCXML has the guards and actions too, which the signature leaves out. */
static uint64_t hash_chart(throng_mpi *mpi, Member *member) {
  const throng_chart *chart = throng_population_chart(member->population);
  if (chart != member->chart) {
    if (mpi->unsent.count)
      tg_mpi_check(mpi, THRONG_BUSY,
                   "a chart was reloaded while messages of throng_mpi_send waited");
    throng_bytes text = {0};
    if (throng_write_scxml(chart, &text, NULL) == THRONG_NO_MEMORY) tg_mpi_check_memory(mpi, NULL);
    *member = (Member){member->population, chart, text.size ? throng_symbol_of(text.data) : 0};
    throng_bytes_release(&text);
  }
  return tg_mpi_mix(member->chart_hash, throng_chart_about(chart)->signature);
}

static uint64_t hash_population(throng_mpi *mpi, Member *member) {
  uint64_t hash = hash_chart(mpi, member);
  const throng_column_info *column = NULL;
  for (throng_column id = 1; (column = throng_column_about(member->chart, id)); id++) {
    const void *value =
        column->shared ? throng_column_read(member->population, id, column->type) : NULL;
    uint64_t bits = 0;
    if (value)
      hash = tg_mpi_mix(hash, *(uint64_t *)memcpy(&bits, value, throng_type_size(column->type)));
  }
  return hash;
}

static uint64_t hash_world(throng_mpi *mpi) {
  uint64_t hash = (uint64_t)throng_world_time(mpi->world);
  throng_population *next = throng_next_population(mpi->world, NULL);
  uint32_t found = 0;
  for (; found < mpi->population_count && next == mpi->members[found].population; found++) {
    hash = tg_mpi_mix(hash, hash_population(mpi, &mpi->members[found]));
    next = throng_next_population(mpi->world, next);
  }
  if (next || found < mpi->population_count)
    tg_mpi_check(mpi, THRONG_BAD_ARGUMENT,
                 "a population was made or destroyed since throng_mpi_open");
  return hash;
}

static void post_symbol(throng_mpi *mpi, const char *text, int rank) {
  size_t size = strlen(text) + 1;
  char *room = padded_room(mpi, &mpi->outboxes[rank], size);
  if (room) memcpy(room, text, size);
}

/* A symbol may travel to any rank, where a log or an `eventexpr` needs its text. */
static bool share_symbols(throng_mpi *mpi) {
  for (const char *text; (text = throng_nth_symbol(mpi->world, mpi->shared_symbols));
       mpi->shared_symbols++)
    for (int rank = 0; rank < mpi->ranks; rank++) post_symbol(mpi, text, rank);
  if (!tg_mpi_exchange(mpi)) return false;
  for (size_t word = 0; word < mpi->inbox.count;) {
    const char *text = (const char *)(mpi->inbox.items + word);
    throng_status status = throng_intern(mpi->world, text, NULL);
    tg_mpi_check(mpi, status, "cannot learn a symbol: %s", throng_status_text(status));
    word += words_for(strlen(text) + 1);
  }
  while (throng_nth_symbol(mpi->world, mpi->shared_symbols)) mpi->shared_symbols++;
  return all_are_sound(mpi);
}

bool tg_mpi_begin(throng_mpi *mpi, Purpose purpose, uint64_t argument) {
  Proposal proposal = {purpose, argument};
  if (!mpi->status) {
    proposal.world_hash = hash_world(mpi);
    proposal.has_symbols = throng_nth_symbol(mpi->world, mpi->shared_symbols);
    proposal.has_unsent = mpi->unsent.count;
  }
  if (!tg_mpi_agree(mpi, &proposal)) return false;
  mpi->any_unsent = proposal.has_unsent;
  return !proposal.has_symbols || share_symbols(mpi);
}

static bool holds_handle(const throng_population *population, throng_column id) {
  for (uint32_t slot = 0, end = throng_slot_count(population); slot < end; slot++) {
    throng_agent value = 0;
    throng_get(population, throng_agent_at(population, slot), id, &value, sizeof value);
    if (is_handle(value)) return true;
  }
  return false;
}

void tg_mpi_check_references(throng_mpi *mpi) {
  for (const Member *member = mpi->members; member < mpi->members + mpi->population_count;
       member++) {
    const throng_column_info *column = NULL;
    for (throng_column id = 1; (column = throng_column_about(member->chart, id)); id++)
      if (column->type == THRONG_AGENT && holds_handle(member->population, id))
        tg_mpi_check(mpi, THRONG_BAD_AGENT,
                     "the column '%.200s' holds a handle, which means nothing on another rank: use "
                     "throng_key(id)",
                     column->name);
  }
}
