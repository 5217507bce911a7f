/* What civetweb 1.15 leaves undone when it stops. It does not hand out its sockets, so they are
   found by their loopback port. */
#ifndef THRONG_INSPECT_SOCKETS_H
#define THRONG_INSPECT_SOCKETS_H

#include <stdint.h>

/* Before it stops: wakes the threads that wait to read, which otherwise sleep for two seconds. */
void tg_end_reading(uint16_t port);

/* After: closes what it accepted but never served, whose callers would wait for ever. */
void tg_close_stranded_sockets(uint16_t port);

#endif
