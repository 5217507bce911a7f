#include <stdlib.h>
#include <string.h>
#include <throng/inspect.h>
#include <throng/throng.h>

int main(void) {
  throng_world *world = NULL;
  throng_inspector *inspector = NULL;
  bool serves = !throng_world_create(NULL, &world) &&
                !throng_inspector_open(world, NULL, &inspector) &&
                strstr(throng_inspector_address(inspector), "127.0.0.1") &&
                throng_inspector_poll(inspector, 0);
  throng_inspector_close(inspector);
  throng_world_destroy(world);
  return serves ? EXIT_SUCCESS : EXIT_FAILURE;
}
