#include "snapshot/game.h"

#include <stdlib.h>
#include <throng/formats.h>

static throng_chart *load(const char *path) {
  throng_error error;
  throng_chart *loaded = throng_load_chart(path, &error);
  cr_assert_not_null(loaded, "%s", error.text);
  return loaded;
}

/* A hit draws a crow, and feeds the first one. */
static void bleed(const throng_call *call) {
  const Game *game = call->context;
  throng_message feed = {throng_find_event(game->crow_chart, "feed")};
  for (uint32_t i = 0; i < call->count; i++) {
    (void)throng_call_spawn(call, i, game->crows, call->slots[i] % 2 ? &feed : NULL);
    (void)throng_call_send(call, i, throng_agent_at(game->crows, 0), &feed);
  }
}

static throng_column column(const Game *game, const char *name) {
  return throng_find_column(game->unit_chart, name);
}

throng_population_desc describe_units(Game *game) {
  game->hook = (throng_hook){"bleed", bleed, .context = game};
  game->arrays[0] = (throng_array){column(game, "hp"), &game->bodies->hp, sizeof(Body)};
  game->arrays[1] = (throng_array){column(game, "pos"), game->bodies->pos, sizeof(Body)};
  return (throng_population_desc){game->unit_chart, MOST_UNITS, THRONG_WITH_EVERYTHING, 2,
                                  &game->hook,      1,          game->arrays,           2};
}

Game *open_game(void) {
  Game *game = calloc(1, sizeof *game);
  game->unit_chart = load(VERSION1 "unit.scxml");
  game->crow_chart = load(VERSION1 "crow.scxml");
  throng_population_desc units = describe_units(game), crows = {game->crow_chart};
  EXPECT_OK(throng_world_create(&world_desc, &game->world));
  EXPECT_OK(throng_population_create(game->world, &units, &game->units));
  EXPECT_OK(throng_population_create(game->world, &crows, &game->crows));
  EXPECT_OK(throng_sender_create(game->units, &game->sender));
  return game;
}

void close_game(Game *game) {
  throng_world_destroy(game->world);
  throng_chart_destroy(game->unit_chart);
  throng_chart_destroy(game->crow_chart);
  free(game);
}

static void enlist(Game *game, size_t count) {
  for (throng_agent recruit = 0; count--;) {
    EXPECT_OK(throng_spawn(game->units, 1, &recruit));
    game->bodies[throng_slot_of(recruit)] = (Body){30};
  }
}

Game *game_after(size_t units, uint32_t rounds) {
  Game *game = open_game();
  enlist(game, units);
  EXPECT_OK(throng_step_every(game->crows, 3));
  play(game, 0, rounds);
  return game;
}

static throng_state state(const Game *game, const char *name) {
  return throng_find_state(game->unit_chart, name);
}

/* In each round, each part that the host plays falls to other units. */
static throng_selection cast(const Game *game, uint32_t round, uint32_t part) {
  static uint64_t mask[MOST_UNITS / 64 + 1];
  memset(mask, 0, sizeof mask);
  for (uint32_t slot = (5 * round + part) % FEW; slot < MOST_UNITS; slot += FEW)
    mask[slot / 64] |= UINT64_C(1) << slot % 64;
  return throng_masked(game->units, mask, COUNT_OF(mask));
}

static throng_agent lead(const Game *game, uint32_t round, uint32_t part) {
  return throng_agent_at(game->units, (5 * round + part) % FEW);
}

/* Calls for one agent may find it gone, paused or stopped, so their results vary. */
static void send_messages(Game *game, uint32_t round) {
  const struct {
    float amount;
    bool loud;
  } blow = {(float)(round % 3 * 12), true};
  throng_agent foe = lead(game, round, 1);
  throng_message order = {throng_find_event(game->unit_chart, "order"), &foe, sizeof foe},
                 stun = {throng_find_event(game->unit_chart, "stun")},
                 spin = {throng_find_event(game->unit_chart, "spin")},
                 hit = {throng_find_event(game->unit_chart, "hit"), &blow, sizeof blow,
                        .origin = foe, .scope = state(game, "Arms")};
  EXPECT_OK(throng_intern(game->world, round % 2 ? "hit.fire" : "hit.ice", &hit.name));
  for (uint32_t part = 0; part < 4; part++)
    EXPECT_OK(throng_broadcast(cast(game, round, 3 * part), &order));
  EXPECT_OK(throng_broadcast(cast(game, round, 2), round == 2 ? &spin : &stun));
  (void)throng_sender_send(game->sender, lead(game, round, 3), &hit);
  (void)throng_dispatch(game->units, lead(game, round, 4), &hit);
}

static void steer(Game *game, uint32_t round) {
  EXPECT_OK(throng_pause(cast(game, round, 6), true));
  EXPECT_OK(throng_pause(cast(game, round + FEW - 2, 6), false));
  EXPECT_OK(throng_request(cast(game, round, 7), state(game, round % 4 ? "Guard" : "Dead")));
  EXPECT_OK(throng_disable(cast(game, round, 8), state(game, "Camp"), round % 3));
  EXPECT_OK(throng_set_time_left(cast(game, round, 9), state(game, "March"), 0, ROUND + 1));
  EXPECT_OK(throng_scale_time_left(cast(game, round, 10), 0, 1.5));
  (void)throng_tie_id(game->units, lead(game, round, 0), state(game, "Legs"), round);
  (void)throng_tie_agent(game->units, lead(game, round, 5), 0, throng_agent_at(game->crows, 1));
}

static void write_inputs(Game *game, uint32_t round) {
  bool *alarms = throng_column_write(game->units, column(game, "alarm"), THRONG_BOOL);
  int32_t *armour = throng_column_write(game->units, column(game, "armour"), THRONG_I32);
  uint32_t slot = throng_slot_of(lead(game, round, 10));
  alarms[slot] = round % 2;
  game->bodies[slot].pos[1] = (float)round;
  *armour = (int32_t)round / 4;
}

void play(Game *game, uint32_t first_round, uint32_t rounds) {
  for (uint32_t round = first_round; round < first_round + rounds; round++) {
    EXPECT_OK(throng_step(game->world, ROUND));
    write_inputs(game, round);
    send_messages(game, round);
    steer(game, round);
    enlist(game, 1);
    EXPECT_OK(throng_despawn(throng_range(game->units, (5 * round + 11) % FEW, round % 2 * 2)));
  }
}

void record(Game *game) {
  const throng_input inputs[] = {{game->units, column(game, "hp")},
                                 {game->units, column(game, "pos")},
                                 {game->units, column(game, "alarm")},
                                 {game->units, column(game, "armour")}};
  EXPECT_OK(throng_start_recording(game->world, inputs, COUNT_OF(inputs)));
}

static bool same_output(const throng_output *a, const throng_output *b) {
  return a->kind == b->kind && a->agent == b->agent && a->time == b->time && a->name == b->name &&
         a->source == b->source && a->other == b->other && (!a->text || !strcmp(a->text, b->text));
}

static bool same_unit(const Game *a, const Game *b, throng_agent unit) {
  bool same = throng_agent_phase(a->units, unit) == throng_agent_phase(b->units, unit);
  for (throng_state id = 1; id <= throng_chart_about(a->unit_chart)->states; id++)
    same &= throng_time_in_state(a->units, unit, id) == throng_time_in_state(b->units, unit, id) &&
            throng_time_left(a->units, unit, id, 0) == throng_time_left(b->units, unit, id, 0) &&
            throng_previous_state(a->units, unit, id) == throng_previous_state(b->units, unit, id);
  const Body *x = &a->bodies[throng_slot_of(unit)], *y = &b->bodies[throng_slot_of(unit)];
  return same && x->hp == y->hp && x->pos[0] == y->pos[0] && x->pos[1] == y->pos[1];
}

void expect_same(const Game *a, const Game *b) {
  throng_difference difference = difference_between(a->world, b->world);
  cr_assert_eq(hash_of(a->world), hash_of(b->world), "%s", difference.text);
  bool same = true;
  for (uint32_t slot = 0; slot < throng_slot_count(a->units); slot++)
    same &= !throng_agent_at(a->units, slot) || same_unit(a, b, throng_agent_at(a->units, slot));
  cr_assert(same, "the queries differ");
  throng_outputs x = throng_world_outputs(a->world), y = throng_world_outputs(b->world);
  if (!y.count) return; /* as after a restore */
  cr_assert_eq(x.count, y.count);
  for (size_t i = 0; i < x.count; i++) same &= same_output(&x.items[i], &y.items[i]);
  cr_assert(same, "the outputs differ");
}
