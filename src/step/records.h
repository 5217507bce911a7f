/* What a block leaves for the end of the step. */
#ifndef THRONG_STEP_RECORDS_H
#define THRONG_STEP_RECORDS_H

#include "step/roster.h"

typedef enum {
  FOR_HOST,
  FOR_AGENT, /* a message with an event of the sender's chart */
  ADDRESSED, /* one with an event of the receiver's chart, and a scope in `source` */
  TO_SPAWN,  /* the same, for a new agent of the population in `target` */
  TO_DESPAWN
} Errand;

/* The agent that it concerns is in `other`. */
typedef struct {
  throng_output output;
  size_t data; /* its payload or text, in the block's record_data */
  uint32_t data_size;
  Errand errand;
} Record;

static inline bool has_text(throng_output_kind kind) {
  return kind == THRONG_OUTPUT_LOG || kind == THRONG_OUTPUT_STOPPED ||
         kind == THRONG_OUTPUT_INBOX_FULL;
}

static inline size_t record_count(const Block *block) {
  return block->records.size / sizeof(Record);
}

enum { TEXT_PER_LOAD = 256 };

/* What a record counts for against the backlog limit. A trace must change no result. */
static inline uint32_t load_of(const Record *record) {
  throng_output_kind kind = record->output.kind;
  if (kind == THRONG_OUTPUT_TRANSITION || kind == THRONG_OUTPUT_STOPPED) return 0;
  return 1 + (kind == THRONG_OUTPUT_LOG ? record->data_size / TEXT_PER_LOAD : 0);
}

/* The number of the population whose chart the record's event is of. */
static inline uint32_t chart_owner(const throng_output *output, Errand errand) {
  return errand == TO_SPAWN ? output->target
                            : agent_population(errand == ADDRESSED ? output->other : output->agent);
}

/* The caller fills its data. Null if memory ran out. */
uint8_t *tg_file_record(const throng_allocator *allocator, Block *block, Record record);

#endif
