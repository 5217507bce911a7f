#include "includes.h"

#include "json.h"
#include "paths.h"
#include "report.h"
#include "scxml_check.h"

#include <string.h>

/* Copies multiply: ten files that each include the next ten times would make ten billion. */
enum { MAX_COPIES = 4096, MAX_INCLUDE_DEPTH = 16, MAX_INCLUDED_MIB = 16 };

/* Entities can make this much more than the size of the file. */
static size_t expanded_size(const XmlElement *element) {
  size_t size = strlen(element->name) + sizeof "</" + element->text_length;
  for (const XmlAttribute *attribute = element->attributes; attribute->name; attribute++)
    size += strlen(attribute->name) + strlen(attribute->value);
  for (const XmlElement *child = element->first_child; child; child = child->next)
    size += expanded_size(child);
  return size;
}

static void read_included(throng_builder *builder, IncludedFile *included) {
  ChartFile file;
  if (!tg_read_file(builder, included->path, &file)) return;
  if (tg_is_json(file))
    included->json = file;
  else
    included->root = tg_scxml_parse(builder, file);
  size_t expanded = included->root ? expanded_size(included->root) : 0;
  included->size = expanded > file.size ? expanded : file.size;
}

static const IncludedFile *find_or_read(throng_builder *builder, Includes *includes,
                                        const char *path) {
  for (const IncludedFile *file = includes->files; file; file = file->next)
    if (strcmp(file->path, path) == 0) return file;

  IncludedFile *file = throng_builder_allocate(builder, sizeof *file);
  if (!file) return NULL;
  *file = (IncludedFile){path, .next = includes->files};
  read_included(builder, file);
  return includes->files = file;
}

static bool check_cycle(throng_builder *builder, const Copy *copy, const char *path) {
  for (const Copy *outer = copy->outer; outer; outer = outer->outer) {
    if (strcmp(outer->root->where.file, path) != 0) continue;
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, copy->include->where,
                    "the includes form a cycle: '%s' would contain itself", path);
    return false;
  }
  return true;
}

static bool check_limit(throng_builder *builder, const Copy *copy, size_t amount, size_t limit,
                        const char *unit) {
  if (amount <= limit) return true;
  tg_report_error(builder, THRONG_PROBLEM_LIMIT, copy->include->where,
                  "this include goes past the limit of %zu %s", limit, unit);
  copy->includes->exhausted = true;
  return false;
}

static bool check_nesting(throng_builder *builder, const Copy *copy) {
  size_t files = 0;
  size_t elements = 0;
  for (const Copy *at = copy; at->include; at = at->outer, files++)
    for (const XmlElement *element = at->include; element; element = element->parent) elements++;
  return check_limit(builder, copy, files, MAX_INCLUDE_DEPTH, "nested includes") &&
         check_limit(builder, copy, elements, MAX_XML_DEPTH, "nested elements");
}

static const IncludedFile *find_file(throng_builder *builder, const Copy *copy) {
  Includes *includes = copy->includes;
  if (includes->exhausted || throng_builder_has_given_up(builder) ||
      !check_nesting(builder, copy) ||
      !check_limit(builder, copy, ++includes->copies, MAX_COPIES, "copies in one chart"))
    return NULL;

  const char *src = tg_xml_value(copy->include, "src");
  const char *path = tg_resolve_path(builder, includes->top, src, copy->include->where);
  if (!path || !check_cycle(builder, copy, path)) return NULL;
  const IncludedFile *file = find_or_read(builder, includes, path);
  if (!file) return NULL;

  includes->size += file->size;
  size_t mebibytes = (includes->size + (1 << 20) - 1) >> 20;
  bool fits = check_limit(builder, copy, mebibytes, MAX_INCLUDED_MIB, "MiB in all the copies");
  return fits ? file : NULL;
}

Copy tg_include(throng_builder *builder, const Copy *outer, const XmlElement *include) {
  Copy copy = {outer->includes, .outer = outer, .include = include};
  const IncludedFile *file = find_file(builder, &copy);
  if (!file || (!file->root && !file->json.bytes)) {
    throng_excuse_name(builder, tg_xml_value(include, "id"));
    return copy;
  }
  copy.root = file->root;
  copy.json = file->json;
  return copy;
}
