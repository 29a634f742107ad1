/* Vectors as wide as the instruction set that a file is compiled for.
 *
 * The build forbids fused multiply-adds, so every width gives the same bits in each lane. */
#pragma once

#include <glib.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define KL_WIDE_BYTES 64
#elif defined(__AVX2__)
#define KL_WIDE_BYTES 32
#else
#define KL_WIDE_BYTES 16
#endif

#define KL_WIDE_DOUBLES (KL_WIDE_BYTES / 8U)
#define KL_WIDE_FLOATS (KL_WIDE_BYTES / 4U)

#define KL_INLINE static inline __attribute__ ((always_inline))

/* A loop over the parts of a tuple. Left rolled up, it would keep its vectors in memory. */
#define KL_FOR_EACH_PART(part, n) _Pragma ("GCC unroll 4") for (guint (part) = 0; (part) < (n); (part)++)

/* These may point at any array of their element type. */
typedef double KlWideDouble __attribute__ ((vector_size (KL_WIDE_BYTES), aligned (8)));
typedef gint64 KlWideMask __attribute__ ((vector_size (KL_WIDE_BYTES), aligned (8)));

/* One bit for each lane in which a comparison held. */
KL_INLINE guint64
kl_wide_bits (KlWideMask mask)
{
#if defined(__AVX512F__)
  return _mm512_movepi64_mask ((__m512i) mask);
#elif defined(__AVX2__)
  return (guint) _mm256_movemask_pd ((__m256d) mask);
#elif defined(__SSE2__)
  return (guint) _mm_movemask_pd ((__m128d) mask);
#else
  return (guint64) ((mask[0] & 1) | (mask[1] & 2));
#endif
}

/* The reverse of kl_wide_bits(). */
KL_INLINE KlWideMask
kl_wide_mask (guint64 bits)
{
  static const gint64 lane_bits[8] = { 1, 2, 4, 8, 16, 32, 64, 128 };

  return (*(const KlWideMask *) lane_bits & (gint64) bits) != 0;
}

KL_INLINE KlWideDouble
kl_wide_select (KlWideMask mask, KlWideDouble yes, KlWideDouble no)
{
  return (KlWideDouble) (((KlWideMask) yes & mask) | ((KlWideMask) no & ~mask));
}
