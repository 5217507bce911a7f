/* When civetweb 1.15 stops, it forgets the sockets that it has accepted but not yet served. Each
   would leak, and keep its caller waiting for ever. */
#ifndef THRONG_INSPECT_STRANDED_H
#define THRONG_INSPECT_STRANDED_H

#include <stdint.h>

/* For the loopback port of a server that has just stopped. */
void tg_close_stranded_sockets(uint16_t port);

#endif
