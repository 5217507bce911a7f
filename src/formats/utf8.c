#include "utf8.h"

Character tg_first_character(const char *text) {
  static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
  const uint8_t *bytes = (const uint8_t *)text;
  Character byte = {bytes[0], 1, bytes[0] < 0x80};
  if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return byte;

  uint32_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
  uint32_t code = bytes[0] & (0x7FU >> size);
  for (uint32_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return byte;
    code = code << 6 | (bytes[i] & 0x3FU);
  }
  bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < lowest[size] || code > 0x10FFFF || surrogate ? byte : (Character){code, size, true};
}
