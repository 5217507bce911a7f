/* Ids, and with them random draws, follow the order in which parts were added. A document gives
   that order by itself where it can, and by t:order where it cannot. */
#include "outline.h"

enum { KINDS = THRONG_PART_STATE + 1 };

typedef struct Item {
  OutlineNode node;
  uint32_t place;                     /* in the document */
  struct Item *first_member, *member; /* a subchart's parts, and the next part of this one's */
  struct Item **members_end;
} Item;

typedef struct {
  Item *items; /* in the order added */
  uint32_t count;
  Item top;
  Item **states;
} Outline;

static throng_state holder_of(const throng_chart *chart, throng_part part) {
  if (part.kind == THRONG_PART_STATE) return throng_state_about(chart, part.id)->parent;
  if (part.kind == THRONG_PART_TRANSITION) return throng_transition_about(chart, part.id)->source;
  throng_state local_to =
      part.kind == THRONG_PART_COLUMN ? throng_column_about(chart, part.id)->local_to : 0;
  return local_to ? local_to : part.subchart;
}

static void number_places(Outline *outline, Item *item, uint32_t *places) {
  item->place = (*places)++;
  for (OutlineNode *node = item->node.first_child; node; node = node->next) {
    Item *child = (Item *)node, *subchart = outline->states[node->part.subchart];
    *subchart->members_end = child;
    subchart->members_end = &child->member;
    number_places(outline, child, places);
  }
}

static void unlink_item(Item *item) {
  *item = (Item){{item->node.part, item->node.holder}, .members_end = &item->first_member};
}

/* A state holds its parts in the order added, or first by kind, which reads best. */
static void arrange(Outline *outline, bool by_kind) {
  unlink_item(&outline->top);
  for (uint32_t i = 0; i < outline->count; i++) unlink_item(&outline->items[i]);
  for (int kind = by_kind ? KINDS - 1 : 0; kind >= 0; kind--) {
    for (uint32_t i = outline->count; i-- > 0;) {
      OutlineNode *node = &outline->items[i].node, *holder = &outline->states[node->holder]->node;
      if (by_kind && (int)node->part.kind != kind) continue;
      node->next = holder->first_child;
      holder->first_child = node;
    }
  }
  number_places(outline, &outline->top, &(uint32_t){0});
}

/* Goes through the parts as a reader would. */
static bool ids_ascend(const Item *subchart, uint32_t latest[KINDS]) {
  for (const Item *item = subchart->first_member; item; item = item->member) {
    throng_part part = item->node.part;
    if (part.id < latest[part.kind] || item->node.holder > latest[THRONG_PART_STATE]) return false;
    latest[part.kind] = part.id;
    if (!ids_ascend(item, latest)) return false;
  }
  return true;
}

static bool keeps_ids(Outline *outline, bool by_kind) {
  arrange(outline, by_kind);
  return ids_ascend(&outline->top, (uint32_t[KINDS]){0});
}

/* Parts with no number are added first, so only those after the first one out of place need one. */
static void give_orders(const Outline *outline) {
  uint32_t order = 0;
  for (Item *item = outline->items + 1; item < outline->items + outline->count; item++)
    if (order || item->place < item[-1].place) item->node.order = ++order;
}

const OutlineNode *tg_outline(const throng_chart *chart, Scratch *scratch) {
  Outline *outline = tg_scratch_allocate(scratch, 1, sizeof *outline);
  if (!outline) return NULL;
  const throng_chart_info *about = throng_chart_about(chart);
  outline->count = about->part_count;
  outline->items = tg_scratch_allocate(scratch, about->part_count, sizeof(Item));
  outline->states = tg_scratch_allocate(scratch, about->states + 1, sizeof(Item *));
  if (!outline->items || !outline->states) return NULL;

  outline->states[0] = &outline->top;
  for (uint32_t i = 0; i < about->part_count; i++) {
    throng_part part = about->parts[i];
    outline->items[i].node = (OutlineNode){part, holder_of(chart, part)};
    if (part.kind == THRONG_PART_STATE) outline->states[part.id] = &outline->items[i];
  }
  if (!keeps_ids(outline, true) && !keeps_ids(outline, false)) give_orders(outline);
  return &outline->top.node;
}
