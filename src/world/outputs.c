/* The stream that the host reads after a step. */
#include "lanes/sizes.h"
#include "world/world.h"

#include <string.h>

throng_output *tg_publish(throng_world *world, const Record *record, const void *data) {
  throng_output *output = buffer_take(&world->outputs, sizeof *output);
  void *copy = buffer_take(&world->output_data, round_up(record->data_size, sizeof(uint64_t)));
  *output = record->output;
  WITH_PAYLOAD_SIZE(record->data_size, memcpy(copy, data, SIZE))
  if (has_text(output->kind))
    output->text = copy;
  else if (record->data_size)
    output->payload = copy;
  return output;
}

/* Outputs point into their data, so they must follow when it moves. */
bool tg_reserve_outputs(throng_world *world, size_t count, size_t size) {
  uintptr_t old = (uintptr_t)world->output_data.data;
  if (!buffer_reserve(&world->allocator, &world->outputs, count * sizeof(throng_output)) ||
      !buffer_reserve(&world->allocator, &world->output_data, size))
    return false;
  uint8_t *data = world->output_data.data;
  throng_output *outputs = (throng_output *)world->outputs.data;
  for (size_t i = 0; (uintptr_t)data != old && i < world->outputs.size / sizeof *outputs; i++) {
    if (outputs[i].payload) outputs[i].payload = data + ((uintptr_t)outputs[i].payload - old);
    if (outputs[i].text) outputs[i].text = (char *)data + ((uintptr_t)outputs[i].text - old);
  }
  return true;
}

throng_outputs throng_world_outputs(const throng_world *world) {
  if (!world) return (throng_outputs){0};
  return (throng_outputs){(const throng_output *)world->outputs.data,
                          world->outputs.size / sizeof(throng_output)};
}
