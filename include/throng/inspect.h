/* A page for a browser that shows a world live, and steers it. This is a library of its own,
   throng::inspect. It touches the world only within these calls, which are for between steps:

     while (running) {
       if (throng_inspector_poll(inspector, 0)) throng_step(world, dt);
       draw();
     } */
#ifndef THRONG_INSPECT_H
#define THRONG_INSPECT_H

#include <throng/base.h>
#include <throng/builder.h>

typedef struct throng_inspector throng_inspector;

typedef struct throng_inspector_desc {
  uint16_t port;       /* on 127.0.0.1; 0 takes a free one */
  throng_error *error; /* if given, it names the cause of a failure */
} throng_inspector_desc;

/* `desc` may be null. Close the inspector before destroying its world. */
THRONG_API throng_status throng_inspector_open(throng_world *world,
                                               const throng_inspector_desc *desc,
                                               throng_inspector **inspector);
THRONG_API void throng_inspector_close(throng_inspector *inspector);

/* For the host to print. Whoever has it can read and change the world. */
THRONG_API const char *throng_inspector_address(const throng_inspector *inspector);

/* Answers the page, and returns whether to take the next step: not while it is paused. It then
   waits up to `patience` for the page to go on. With a null inspector it returns true. */
THRONG_API bool throng_inspector_poll(throng_inspector *inspector, throng_time patience);

/* As the page's own button does, so that a host's pause key and the page agree. */
THRONG_API void throng_inspector_pause(throng_inspector *inspector, bool paused);

/* Only answers the page, for that long: for a host that has no step to take. */
THRONG_API void throng_inspector_serve(throng_inspector *inspector, throng_time duration);

/* Shows the errors that a builder holds, as after a broken edit. One with none clears them. */
THRONG_API void throng_inspector_show_errors(throng_inspector *inspector,
                                             const throng_builder *builder);

#endif
