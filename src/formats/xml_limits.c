#define XML_DTD /* for Expat to declare its limits on entities */
#include "xml_limits.h"

#include "report.h"

#include <stdlib.h>

enum { MAX_PARSER_MIB = 256, MAX_AMPLIFICATION = 2, FREE_EXPANSION = 128 << 10 };

/* What the parser has asked for in all. Expat gives its allocator no context. */
static _Thread_local uint64_t requested;

static bool is_past_limit(void) { return requested > (uint64_t)MAX_PARSER_MIB << 20; }

static void *reallocate(void *memory, size_t size) {
  requested += size;
  return is_past_limit() ? NULL : realloc(memory, size);
}

static void *allocate(size_t size) { return reallocate(NULL, size); }

XML_Parser tg_create_xml_parser(const char *encoding, const char *separator) {
  static const XML_Memory_Handling_Suite memory = {allocate, reallocate, free};
  requested = 0;
  XML_Parser parser = XML_ParserCreate_MM(encoding, &memory, separator);
  if (!parser) return NULL;
  XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, MAX_AMPLIFICATION);
  XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, FREE_EXPANSION);
  return parser;
}

bool tg_report_xml_limit(throng_builder *builder, XML_Parser parser, throng_location where) {
  if (is_past_limit())
    tg_report_error(builder, THRONG_PROBLEM_LIMIT, where, "parsing the file takes more than %d MiB",
                    MAX_PARSER_MIB);
  else if (XML_GetErrorCode(parser) == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
    tg_report_error(builder, THRONG_PROBLEM_LIMIT, where,
                    "entities make the file more than %d times as long", MAX_AMPLIFICATION);
  else
    return false;
  return true;
}
