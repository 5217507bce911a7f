/* An index is two splay trees over one node for each letter. They have no bad input, need no stack,
   and hold only numbers of cells, so a room can be moved or copied as bytes. */
#include "step/ring_index.h"

typedef enum { BY_DEADLINE, BY_ID, ORDERS } Order;
enum { LESSER, GREATER };

typedef struct {
  uint64_t values[ORDERS];
  uint64_t serial; /* from 1, in the order of filing */
  uint32_t children[ORDERS][2];
  uint32_t letter;
} Node;

typedef struct {
  uint64_t last_serial;
  uint32_t roots[ORDERS];
} Index;

_Static_assert(sizeof(Node) <= sizeof(Letter), "a node fits a cell");

/* The trees of one order. Each is held by the number of its root, and 0 is the empty one. */
typedef struct {
  const Mailroom *room;
  Order order;
} Forest;

typedef struct {
  uint64_t value, serial;
} Key;

typedef struct {
  uint32_t lesser, greater;
} Halves;

static Index *index_of(const Mailroom *room, uint32_t tail) {
  return (Index *)letter_at(room, letter_at(room, tail)->ring.index);
}

static Node *node_at(const Mailroom *room, uint32_t number) {
  return (Node *)letter_at(room, number);
}

static uint32_t *children_of(Forest f, uint32_t node) {
  return node_at(f.room, node)->children[f.order];
}

static Key key_of(Forest f, uint32_t node) {
  return (Key){node_at(f.room, node)->values[f.order], node_at(f.room, node)->serial};
}

static int compare(Key a, Key b) {
  if (a.value != b.value) return a.value < b.value ? -1 : 1;
  return (a.serial > b.serial) - (a.serial < b.serial);
}

/* Returns the new root, which is the node with that key or else one next to where it would be. */
static uint32_t splay(Forest f, uint32_t root, Key key) {
  uint32_t passed[2] = {0}, *ends[2] = {&passed[LESSER], &passed[GREATER]};
  for (;;) {
    int sign = compare(key, key_of(f, root)), way = sign > 0;
    uint32_t child = children_of(f, root)[way];
    if (!sign || !child) break;
    if (compare(key, key_of(f, child)) == sign) {
      children_of(f, root)[way] = children_of(f, child)[!way];
      children_of(f, child)[!way] = root;
      root = child;
      if (!children_of(f, root)[way]) break;
    }
    *ends[!way] = root;
    ends[!way] = &children_of(f, root)[way];
    root = *ends[!way];
  }
  for (int way = LESSER; way <= GREATER; way++) {
    *ends[way] = children_of(f, root)[way];
    children_of(f, root)[way] = passed[way];
  }
  return root;
}

static Halves split(Forest f, uint32_t root, Key key) {
  if (!root) return (Halves){0};
  root = splay(f, root, key);
  int way = compare(key, key_of(f, root)) > 0;
  uint32_t rest = children_of(f, root)[way];
  children_of(f, root)[way] = 0;
  return way == GREATER ? (Halves){root, rest} : (Halves){rest, root};
}

/* The last of the lesser half, if there is any, becomes the root. */
static uint32_t join(Forest f, Halves halves) {
  if (!halves.lesser) return halves.greater;
  uint32_t root = splay(f, halves.lesser, (Key){UINT64_MAX, UINT64_MAX});
  children_of(f, root)[GREATER] = halves.greater;
  return root;
}

static void insert(Forest f, uint32_t *root, uint32_t node) {
  Halves halves = split(f, *root, key_of(f, node));
  children_of(f, node)[LESSER] = halves.lesser;
  children_of(f, node)[GREATER] = halves.greater;
  *root = node;
}

/* Returns the node that came before it, or 0. */
static uint32_t extract(Forest f, uint32_t *root, uint32_t node) {
  const uint32_t *children = children_of(f, splay(f, *root, key_of(f, node)));
  *root = join(f, (Halves){children[LESSER], children[GREATER]});
  return children[LESSER] ? *root : 0;
}

static uint32_t extract_first(Forest f, uint32_t *root) {
  uint32_t first = splay(f, *root, (Key){0});
  *root = children_of(f, first)[GREATER];
  return first;
}

uint32_t tg_last_due_by(Mailroom *room, uint32_t tail, throng_time deadline) {
  Forest f = {room, BY_DEADLINE};
  uint32_t *root = &index_of(room, tail)->roots[BY_DEADLINE];
  Halves halves = split(f, *root, (Key){(uint64_t)deadline, UINT64_MAX});
  *root = join(f, halves);
  return halves.lesser ? node_at(room, *root)->letter : 0;
}

void tg_add_to_index(Mailroom *room, uint32_t tail, uint32_t number) {
  const Letter *letter = letter_at(room, number);
  Index *index = index_of(room, tail);
  uint32_t node = take_cell(room, letter->words);
  *node_at(room, node) =
      (Node){{(uint64_t)letter->deadline, letter->id}, ++index->last_serial, .letter = number};
  insert((Forest){room, BY_DEADLINE}, &index->roots[BY_DEADLINE], node);
  if (letter->id) insert((Forest){room, BY_ID}, &index->roots[BY_ID], node);
}

bool tg_make_index(const throng_allocator *allocator, Mailroom *room, uint32_t tail) {
  size_t words = letter_at(room, tail)->words;
  if (!tg_reserve_cells(allocator, room, ring_length(room, tail) + 1, words)) return false;
  letter_at(room, tail)->ring.index = take_cell(room, words);
  *index_of(room, tail) = (Index){0};
  for (uint32_t at = next_letter(room, tail, 0); at; at = next_letter(room, tail, at))
    tg_add_to_index(room, tail, at);
  return true;
}

void tg_drop_index(Mailroom *room, uint32_t tail) {
  Ring *ring = &letter_at(room, tail)->ring;
  if (!ring->index) return;
  for (uint32_t root = index_of(room, tail)->roots[BY_DEADLINE]; root;)
    free_cell(room, extract_first((Forest){room, BY_DEADLINE}, &root));
  free_cell(room, ring->index);
  ring->index = 0;
}

void tg_remove_first_by_index(Mailroom *room, uint32_t *tail) {
  Index *index = index_of(room, *tail);
  uint32_t node = extract_first((Forest){room, BY_DEADLINE}, &index->roots[BY_DEADLINE]);
  if (node_at(room, node)->values[BY_ID])
    extract((Forest){room, BY_ID}, &index->roots[BY_ID], node);
  free_cell(room, node);
  if (ring_length(room, *tail) <= SHORT_RING) tg_drop_index(room, *tail);
  cut_letter(room, tail, 0);
}

/* Moves the nodes with those ids to a tree of their own, where they are in the order of filing. */
static uint32_t extract_ids(Forest f, uint32_t *root, Sieve sieve) {
  Halves low = split(f, *root, (Key){sieve.first_id, 0}),
         high = split(f, low.greater, (Key){sieve.last_id, UINT64_MAX});
  *root = join(f, (Halves){low.lesser, high.greater});
  uint32_t found = 0;
  while (high.lesser) {
    uint32_t node = extract_first(f, &high.lesser);
    node_at(f.room, node)->values[BY_ID] = 0;
    insert(f, &found, node);
  }
  return found;
}

void tg_remove_by_index(Mailroom *room, uint32_t *tail, Sieve sieve) {
  Forest by_id = {room, BY_ID};
  uint32_t cell = letter_at(room, *tail)->ring.index, *roots = index_of(room, *tail)->roots;
  for (uint32_t found = extract_ids(by_id, &roots[BY_ID], sieve); found;) {
    uint32_t node = extract_first(by_id, &found);
    const Letter *letter = letter_at(room, node_at(room, node)->letter);
    if (lets_go(sieve, letter)) {
      uint32_t before = extract((Forest){room, BY_DEADLINE}, &roots[BY_DEADLINE], node);
      cut_letter(room, tail, before ? node_at(room, before)->letter : 0);
      free_cell(room, node);
    } else {
      node_at(room, node)->values[BY_ID] = letter->id;
      insert(by_id, &roots[BY_ID], node);
    }
  }
  if (!*tail) free_cell(room, cell);
}
