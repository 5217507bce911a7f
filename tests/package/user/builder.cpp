/* In C++17, a list is a named array and its size. */
#include <iterator>
#include <throng/throng.h>

int main() {
  throng_action greet[1] = {};
  greet[0].kind = THRONG_LOG;
  greet[0].label = "hello";
  throng_state_desc idle = {};
  idle.on_entry = {greet, std::size(greet)};

  throng_builder *builder = throng_builder_create(nullptr);
  throng_state state = throng_add_state(builder, &idle);
  throng_chart *chart = throng_build(builder, nullptr);
  bool built = chart && throng_builder_state(builder, state)->on_entry.count == 1;
  throng_chart_destroy(chart);
  throng_builder_destroy(builder);
  return built ? 0 : 1;
}
