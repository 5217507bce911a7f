/* The people of the outbreak. */
#ifndef OUTBREAK_PEOPLE_H
#define OUTBREAK_PEOPLE_H

#include <throng/mpi.h>

throng_chart *load_person(throng_error *error);

/* Spawns them over all ranks, and gives each its contacts. */
throng_status populate(throng_mpi *mpi, throng_population *people, uint64_t count, uint64_t seed);

#endif
