/* Parts are sorted by subchart, then by t:order, then by their place in the document. The parts of
   a subchart then follow it directly, as the builder needs them. */
#include "scxml_parts.h"

#include "report.h"
#include "scxml_schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sorting compares names many times. The builder refuses one that is cut here. */
enum { LONGEST_SCOPE = 4100 };

typedef struct Entry {
  ScxmlPart part;
  const struct Entry *after; /* its latest sibling of the same kind, or else its holder */
  const char *scope;         /* the full name of its subchart; empty at the top */
  const char *inner_scope;   /* that of the parts that it holds */
  uint32_t order;
  size_t place;        /* once sorted */
  struct Entry *outer; /* the subchart that it was linked in */
  bool linked;
} Entry;

typedef struct {
  throng_builder *builder;
  Entry *entries, **sorted;
  size_t count;
} Entries;

/* A state's latest child of each kind so far, or else the state. */
typedef struct {
  const Entry *state, *transition, *data, *event;
} Latest;

static size_t count_parts(const XmlElement *element) {
  size_t count = 0;
  for (const XmlElement *child = element->first_child; child; child = child->next)
    if (TAG_BIT(child->tag) & (PART_TAGS | TAG_BIT(TAG_DATAMODEL)))
      count += (child->tag != TAG_DATAMODEL) + count_parts(child);
  return count;
}

static uint32_t read_order(throng_builder *builder, const XmlElement *element) {
  enum { MOST_DIGITS = 9 };
  const char *text = tg_xml_value(element, "t:order");
  if (!text) return 0;
  size_t digits = strspn(text, "0123456789");
  if (digits && digits <= MOST_DIGITS && !text[digits]) return (uint32_t)strtoul(text, NULL, 10);
  tg_report_error(builder, THRONG_PROBLEM_SYNTAX, element->where,
                  "t:order must be a whole number below a billion, not '%s'", text);
  return 0;
}

/* A part never overtakes its state or a sibling of its kind, so priority is always as it reads. */
static void take_order(throng_builder *builder, Entry *entry, Latest *latest) {
  int tag = entry->part.element->tag;
  const Entry **sibling = tag == TAG_TRANSITION ? &latest->transition
                          : tag == TAG_DATA     ? &latest->data
                          : tag == TAG_EVENT    ? &latest->event
                                                : &latest->state;
  entry->after = *sibling;
  *sibling = entry;
  entry->order = read_order(builder, entry->part.element);
  if (entry->after && entry->after->order > entry->order) entry->order = entry->after->order;
}

static const char *scope_inside(throng_builder *builder, const char *outer,
                                const XmlElement *element) {
  if (element->tag != TAG_SUBCHART) return outer;
  const char *id = tg_xml_value(element, "id");
  size_t size = strlen(outer) + strlen(id) + sizeof ".";
  if (size > LONGEST_SCOPE) size = LONGEST_SCOPE;
  char *name = throng_builder_allocate(builder, size);
  if (name) (void)snprintf(name, size, "%s%s%s", outer, *outer ? "." : "", id);
  return name ? name : id;
}

static void gather(Entries *all, const XmlElement *element, const Entry *holder, Latest *latest) {
  for (const XmlElement *child = element->first_child; child; child = child->next) {
    if (child->tag == TAG_DATAMODEL) gather(all, child, holder, latest);
    if (!(TAG_BIT(child->tag) & PART_TAGS)) continue;
    const char *scope = tg_xml_value(child, "t:scope");
    if (!scope) scope = holder ? holder->inner_scope : "";
    Entry *entry = all->sorted[all->count] = &all->entries[all->count];
    all->count++;
    *entry = (Entry){{child, holder ? &holder->part : NULL},
                     .scope = scope,
                     .inner_scope = scope_inside(all->builder, scope, child)};
    take_order(all->builder, entry, latest);
    gather(all, child, entry, &(Latest){entry, entry, entry, entry});
  }
}

static int compare_scopes(const char *a, const char *b) { return a == b ? 0 : strcmp(a, b); }

static int compare_entries(const void *first, const void *second) {
  const Entry *a = *(Entry *const *)first, *b = *(Entry *const *)second;
  int by_scope = compare_scopes(a->scope, b->scope);
  if (by_scope) return by_scope;
  return a->order != b->order ? (a->order < b->order ? -1 : 1) : (a > b) - (a < b);
}

/* Where the parts of a scope start, if it has any. */
static size_t first_in(const Entries *all, const char *scope) {
  size_t low = 0;
  for (size_t high = all->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (compare_scopes(all->sorted[middle]->scope, scope) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool is_unlinked_in(const Entries *all, size_t place, const Entry *subchart) {
  return place < all->count && !all->sorted[place]->linked &&
         compare_scopes(all->sorted[place]->scope, subchart ? subchart->inner_scope : "") == 0;
}

/* Inside a subchart, the builder has no way to name the top of the chart. */
static void check_place(throng_builder *builder, const Entry *entry) {
  if ((!entry->after || entry->after->linked) && (entry->part.holder || !entry->outer)) return;
  tg_report_error(
      builder, THRONG_PROBLEM_STRUCTURE, entry->part.element->where,
      "<%s> belongs to the scope '%s', so it must stand in a state, and after siblings, "
      "that are added before it",
      entry->part.element->name, entry->scope);
}

static ScxmlPart *link_parts(const Entries *all) {
  ScxmlPart start = {0}, *last = &start;
  Entry *open = NULL;
  for (size_t place = 0;;) {
    if (!is_unlinked_in(all, place, open)) {
      if (!open) return start.next;
      last->subcharts_ended++;
      place = open->place + 1;
      open = open->outer;
      continue;
    }
    Entry *entry = all->sorted[place];
    entry->place = place++;
    entry->outer = open;
    entry->linked = true;
    check_place(all->builder, entry);
    last = last->next = &entry->part;
    if (entry->part.element->tag != TAG_SUBCHART) continue;
    open = entry;
    place = first_in(all, entry->inner_scope);
  }
}

static void report_unknown_scopes(const Entries *all) {
  for (const Entry *entry = all->entries; entry < all->entries + all->count; entry++)
    if (!entry->linked && tg_xml_value(entry->part.element, "t:scope"))
      tg_report_error(all->builder, THRONG_PROBLEM_UNKNOWN, entry->part.element->where,
                      "no <t:subchart> of this file is called '%s'", entry->scope);
}

ScxmlPart *tg_scxml_parts(throng_builder *builder, const XmlElement *root) {
  size_t count = count_parts(root);
  if (!count) return NULL;
  Entries all = {builder, throng_builder_allocate(builder, count * sizeof(Entry)),
                 throng_builder_allocate(builder, count * sizeof(Entry *))};
  if (!all.entries || !all.sorted) return NULL;
  gather(&all, root, NULL, &(Latest){0});
  qsort(all.sorted, count, sizeof(Entry *), compare_entries);
  ScxmlPart *first = link_parts(&all);
  report_unknown_scopes(&all);
  return first;
}
