/* Stands in for the C library's heap, so that expat, jansson, iconv and stdio can run dry too. */
#ifndef FAULTS_HEAP_H
#define FAULTS_HEAP_H

#include "support/ledger.h"

/* Keeps these books for the calling thread, or with null none. It does not count bytes. */
void watch_heap(Ledger *kept);

#endif
