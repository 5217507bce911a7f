/* AVX-512 with VBMI2: Ice Lake, Zen 4 and later. See simd.h. */
#ifndef THRONG_LANES_SIMD_AVX512_H
#define THRONG_LANES_SIMD_AVX512_H

#include <immintrin.h>

enum { SIMD_LANES = 16 };

static inline __m512i splat(uint32_t value) { return _mm512_set1_epi32((int)value); }

static inline __mmask16 sixteen_in_range(const __m512i *values, Range32 range) {
  return _mm512_cmple_epu32_mask(_mm512_sub_epi32(_mm512_loadu_si512(values), splat(range.low)),
                                 splat(range.span));
}

static inline uint64_t simd_in_range(const void *values, Range32 range) {
  const __m512i *v = values;
  return _mm512_kunpackd(
      _mm512_kunpackw(sixteen_in_range(v + 3, range), sixteen_in_range(v + 2, range)),
      _mm512_kunpackw(sixteen_in_range(v + 1, range), sixteen_in_range(v, range)));
}

static inline uint64_t simd_has_bits(const uint8_t *bytes, uint8_t bits) {
  return _mm512_test_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8((char)bits));
}

static inline void simd_flag_range(const void *values, Range32 range, uint8_t bit, uint8_t *flags) {
  __m512i old = _mm512_loadu_si512(flags);
  _mm512_storeu_si512(flags, _mm512_mask_add_epi8(old, simd_in_range(values, range), old,
                                                  _mm512_set1_epi8((char)bit)));
}

static inline uint64_t simd_share_bits(const uint8_t *bytes, const uint8_t *others) {
  return _mm512_test_epi8_mask(_mm512_loadu_si512(bytes), _mm512_loadu_si512(others));
}

static inline void simd_list_bits(uint64_t word, Item first, Item *to) {
  const long long eight = 0x0706050403020100, step = 0x0808080808080808;
  __m512i places =
      _mm512_setr_epi64(eight, eight + step, eight + 2 * step, eight + 3 * step, eight + 4 * step,
                        eight + 5 * step, eight + 6 * step, eight + 7 * step);
  places = _mm512_maskz_compress_epi8(word, places);
  for (uint32_t done = SIMD_LANES;; done += SIMD_LANES, to += SIMD_LANES) {
    _mm512_storeu_si512(
        to, _mm512_add_epi32(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(places)), splat(first)));
    if (done >= bit_count(word)) return;
    places = _mm512_alignr_epi32(places, places, 4);
  }
}

static inline __m512i look_up_128(const uint8_t *table, __m512i ids) {
  return _mm512_permutex2var_epi8(_mm512_loadu_si512(table), ids, _mm512_loadu_si512(table + 64));
}

static inline void simd_look_up(const uint8_t *table, uint32_t size, const uint8_t *ids,
                                uint8_t *out) {
  __m512i index = _mm512_loadu_si512(ids), found = look_up_128(table, index);
  if (size > 128)
    found =
        _mm512_mask_mov_epi8(found, _mm512_movepi8_mask(index), look_up_128(table + 128, index));
  _mm512_storeu_si512(out, found);
}

/* Made before the items are read, so that no result waits for it. */
static inline __mmask16 first_lanes(uint32_t count) {
  return (__mmask16)_bzhi_u32(UINT16_MAX, MIN(count, SIMD_LANES));
}

/* Compressing straight to memory is far slower on Zen 4. */
static inline uint32_t pack(__m512i items, __mmask16 keep, Item *to) {
  _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(keep, items));
  return bit_count(keep);
}

static inline uint32_t simd_keep_tags(const Item *from, uint32_t count, uint32_t tags, Item *to) {
  __m512i items = _mm512_loadu_si512(from);
  __m512i turned = _mm512_rorv_epi32(splat(tags), _mm512_srli_epi32(items, LANE_BITS));
  return pack(items, _mm512_mask_test_epi32_mask(first_lanes(count), turned, splat(1)), to);
}

static inline uint32_t simd_keep_bits(const Item *from, uint32_t count, Item bits, Item *to) {
  __m512i items = _mm512_loadu_si512(from);
  return pack(items, _mm512_mask_test_epi32_mask(first_lanes(count), items, splat(bits)), to);
}

static inline uint32_t simd_keep_between(const Item *from, uint32_t count, Range32 range, Item mask,
                                         Item *to) {
  __m512i items = _mm512_loadu_si512(from), offsets = _mm512_sub_epi32(items, splat(range.low));
  return pack(_mm512_and_si512(items, splat(mask)),
              _mm512_mask_cmple_epu32_mask(first_lanes(count), offsets, splat(range.span)), to);
}

#endif
