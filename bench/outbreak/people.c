#include "people.h"

#include "../timing.h"

enum { CONTACTS = 5, NEIGHBOURHOOD = 1000 };

throng_chart *load_person(throng_error *error) {
  static const unsigned char text[] = {
#include "person.inc"
  };
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_text(builder, (const char *)text, sizeof text, "person.scxml");
  throng_chart *chart = throng_build(builder, error);
  throng_builder_destroy(builder);
  return chart;
}

/* People stand in a ring. The last contact is anywhere on it, so on two ranks a tenth of all
   messages cross. */
static uint64_t contact_of(uint64_t id, uint64_t which, uint64_t count, uint64_t seed) {
  uint64_t draw = scramble(scramble(seed + 1) + CONTACTS * id + which);
  if (which == CONTACTS - 1) return draw % count;
  return (id + draw % NEIGHBOURHOOD + count - NEIGHBOURHOOD / 2 % count) % count;
}

throng_status populate(throng_mpi *mpi, throng_population *people, uint64_t count, uint64_t seed) {
  static const char *const names[CONTACTS] = {"partner", "neighbour", "colleague", "friend",
                                              "relative"};
  throng_id_range own;
  throng_status status = throng_mpi_spawn(mpi, people, count, &own);
  for (uint64_t which = 0; !status && which < CONTACTS; which++) {
    throng_column column = throng_find_column(throng_population_chart(people), names[which]);
    throng_agent *contacts = throng_column_write(people, column, THRONG_AGENT);
    for (uint64_t slot = 0; slot < own.count; slot++)
      contacts[slot] = throng_key(contact_of(own.first + slot, which, count, seed));
  }
  return status;
}
