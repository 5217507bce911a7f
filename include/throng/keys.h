/* Keys name agents across worlds, for a simulation that is split over several. throng::mpi is built
   on them.

   A key is a value of the type agent, but of no population. An agent that has one sees it as
   `_self`, is known by it as `_event.origin`, and draws its random numbers from it. A message to a
   key becomes a THRONG_OUTPUT_MAIL, which the host carries to wherever that agent is. */
#ifndef THRONG_KEYS_H
#define THRONG_KEYS_H

#include <throng/base.h>
#include <throng/messages.h>
#include <throng/selection.h>

#define THRONG_KEY_NUMBERS (UINT64_C(1) << 52)

/* Keys sort as their numbers do, which count from 0. 0 for a number that is too high. */
THRONG_API throng_agent throng_key(uint64_t number);
THRONG_API int64_t throng_key_number(throng_agent key); /* THRONG_BAD_AGENT for anything else */

/* Numbers new agents from `first` up, by slot. The host keeps numbers unique. One world cannot know
   who lives in another, so a chart with alive(), or that despawns others, is a THRONG_BAD_CHART. */
THRONG_API throng_status throng_give_keys(throng_selection agents, uint64_t first);

/* 0 if it has none, or is gone. */
THRONG_API throng_agent throng_key_of(const throng_population *population, throng_agent agent);

/* Queues a message of the sender's chart for an agent of any population of that world, matching
   names as a send between agents does. One for no living agent is counted as undeliverable. */
THRONG_API throng_status throng_forward(throng_population *sender, throng_agent receiver,
                                        const throng_message *message);

#endif
