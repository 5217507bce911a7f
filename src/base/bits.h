/* Bit tricks and compiler hints, behind one guard. */
#ifndef THRONG_BASE_BITS_H
#define THRONG_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define ALWAYS_INLINE static __forceinline
#define NEVER_INLINE static __declspec(noinline)
#define PRINTF_LIKE(format_at, first_at)
#define PREFETCH(address) ((void)(address))
#define PREFETCH_FAR(address) ((void)(address))
#define RARELY(condition) (condition)
static inline uint32_t lowest_bit(uint64_t word) {
  unsigned long index = 0;
  _BitScanForward64(&index, word);
  return index;
}
#ifdef _M_ARM64
static inline uint32_t bit_count(uint64_t word) { return _CountOneBits64(word); }
#else
static inline uint32_t bit_count(uint64_t word) { return (uint32_t)__popcnt64(word); }
#endif
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2) /* not into the nearest cache */
#define RARELY(condition) __builtin_expect(!!(condition), 0)
static inline uint32_t lowest_bit(uint64_t word) { return (uint32_t)__builtin_ctzll(word); }
static inline uint32_t bit_count(uint64_t word) { return (uint32_t)__builtin_popcountll(word); }
#endif

#if defined(__x86_64__) && defined(__GNUC__)
#define SPIN_PAUSE() __builtin_ia32_pause()
#elif defined(_M_X64) && !defined(__clang__)
#define SPIN_PAUSE() _mm_pause()
#else
#define SPIN_PAUSE() ((void)0)
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

static inline size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

/* A word with its lowest `count` bits set, or all of them. */
static inline uint64_t low_bits(uint64_t count) {
  return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline bool has_bit(const uint64_t *set, size_t index) {
  return set[index / 64] >> index % 64 & 1;
}

static inline void set_bit(uint64_t *set, size_t index) {
  set[index / 64] |= UINT64_C(1) << index % 64;
}

static inline void clear_bit(uint64_t *set, size_t index) {
  set[index / 64] &= ~(UINT64_C(1) << index % 64);
}

/* The lowest member from `index` on, or else 64 times `words`. */
static inline uint32_t next_bit(const uint64_t *set, uint32_t words, uint32_t index) {
  uint32_t w = index / 64;
  uint64_t rest = w < words ? set[w] & ~low_bits(index % 64) : 0;
  while (!rest && ++w < words) rest = set[w];
  return rest ? 64 * w + lowest_bit(rest) : 64 * words;
}

/* The finaliser of SplitMix64. */
static inline uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
  return x ^ x >> 31;
}

#endif
