/* A wide vector as one, two or four tuples of four floats. Shuffles stay within a tuple, where
 * every instruction set has them cheap. */
#pragma once

#include "value/kl-wide-private.h"

#define KL_WIDE_TUPLES (KL_WIDE_BYTES / 16U)

typedef float KlFloat4 __attribute__ ((vector_size (16), aligned (4)));
typedef float KlWideFloat __attribute__ ((vector_size (KL_WIDE_BYTES), aligned (4)));
typedef gint32 KlWideInt __attribute__ ((vector_size (KL_WIDE_BYTES), aligned (4)));

/* Applies @indices to the tuple at each offset. */
#if KL_WIDE_BYTES == 64
#define KL_EACH_TUPLE(indices, ...) \
  indices (0, __VA_ARGS__), indices (4, __VA_ARGS__), indices (8, __VA_ARGS__), indices (12, __VA_ARGS__)
#elif KL_WIDE_BYTES == 32
#define KL_EACH_TUPLE(indices, ...) indices (0, __VA_ARGS__), indices (4, __VA_ARGS__)
#else
#define KL_EACH_TUPLE(indices, ...) indices (0, __VA_ARGS__)
#endif

/* In each tuple, picks 0 to 3 from @a and 4 to 7 from @b. */
#define KL_WIDE_PICK(a, b, ...) __builtin_shufflevector (a, b, KL_EACH_TUPLE (KL_PICK_TUPLE, __VA_ARGS__))
#define KL_PICK_TUPLE(at, i, j, k, l) \
  KL_PICK_ONE (at, i), KL_PICK_ONE (at, j), KL_PICK_ONE (at, k), KL_PICK_ONE (at, l)
#define KL_PICK_ONE(at, i) ((at) + (i) % 4 + (i) / 4 * KL_WIDE_FLOATS)

/* Fills each tuple with its own part @i. */
#define KL_WIDE_SPREAD(a, i) KL_WIDE_PICK (a, a, i, i, i, i)

/* KL_WIDE_FLOATS tuples, with a vector for each of their four parts. */
typedef struct {
  _Alignas(KL_WIDE_BYTES) KlWideFloat part[4];
} KlWideTuples;

KL_INLINE KlWideTuples
kl_wide_transpose (KlWideTuples given)
{
  const KlWideFloat *row = given.part;
  const KlWideFloat low01 = KL_WIDE_PICK (row[0], row[1], 0, 4, 1, 5),
                    high01 = KL_WIDE_PICK (row[0], row[1], 2, 6, 3, 7);
  const KlWideFloat low23 = KL_WIDE_PICK (row[2], row[3], 0, 4, 1, 5),
                    high23 = KL_WIDE_PICK (row[2], row[3], 2, 6, 3, 7);

  return (KlWideTuples){ { KL_WIDE_PICK (low01, low23, 0, 1, 4, 5), KL_WIDE_PICK (low01, low23, 2, 3, 6, 7),
                           KL_WIDE_PICK (high01, high23, 0, 1, 4, 5),
                           KL_WIDE_PICK (high01, high23, 2, 3, 6, 7) } };
}

/* Tuples of @n floats with no gaps, spaced out to four each, and the reverse. */
#define KL_SPACE_TUPLE(at, n) (at) / 4 * (n), (at) / 4 * (n) + 1, (at) / 4 * (n) + 2, (at) / 4 * (n) + 3
#define KL_CLOSE_TUPLE(at, n) \
  KL_CLOSE_ONE (at, n), KL_CLOSE_ONE ((at) + 1, n), KL_CLOSE_ONE ((at) + 2, n), KL_CLOSE_ONE ((at) + 3, n)
#define KL_CLOSE_ONE(i, n) (((i) / (n) *4 + (i) % (n)) % KL_WIDE_FLOATS)
#define KL_RESHUFFLE(indices, n, a) \
  ((n) == 4   ? (a) \
   : (n) == 3 ? __builtin_shufflevector (a, a, KL_EACH_TUPLE (indices, 3)) \
              : __builtin_shufflevector (a, a, KL_EACH_TUPLE (indices, 2)))

/* Loads tuples of @n floats. The lanes come in an order of their own, which storing undoes. This may
 * read half a vector more than the tuples take. */
KL_INLINE KlWideTuples
kl_wide_load_tuples (gconstpointer tuples, guint n)
{
  KlWideTuples rows;

  KL_FOR_EACH_PART (i, 4) {
    const KlWideFloat given =
      *(const KlWideFloat *) ((const float *) tuples + (gsize) i * n * KL_WIDE_TUPLES);

    rows.part[i] = KL_RESHUFFLE (KL_SPACE_TUPLE, n, given);
  }
  return kl_wide_transpose (rows);
}

KL_INLINE void
kl_wide_store_tuples (KlWideTuples parts, gpointer tuples, guint n)
{
  const KlWideTuples rows = kl_wide_transpose (parts);

  KL_FOR_EACH_PART (i, 4) {
    const KlWideFloat closed = KL_RESHUFFLE (KL_CLOSE_TUPLE, n, rows.part[i]);
    float *place = (float *) tuples + (gsize) i * n * KL_WIDE_TUPLES;

    /* Each store's excess is overwritten by the next. The last must have none. */
    if (i < 3 || n == 4)
      *(KlWideFloat *) place = closed;
    else
      memcpy (place, &closed, n * sizeof (float) * KL_WIDE_TUPLES);
  }
}

#define KL_BESIDE_TUPLE(at, n) (at) / 4, (at) / 4 + (n), (at) / 4 + 2 * (n), (at) / 4 + 3 * (n)

/* Loads one number for each tuple, in that same order. */
KL_INLINE KlWideFloat
kl_wide_load_beside_tuples (const float *numbers)
{
  const KlWideFloat given = *(const KlWideFloat *) numbers;

  return __builtin_shufflevector (given, given, KL_EACH_TUPLE (KL_BESIDE_TUPLE, KL_WIDE_TUPLES));
}

KL_INLINE KlWideInt
kl_wide_mask_beside_tuples (guint64 bits)
{
  const KlWideInt tuples = { KL_EACH_TUPLE (KL_BESIDE_TUPLE, KL_WIDE_TUPLES) };

  return (1 << tuples & (gint32) bits) != 0;
}

/* The reverse of kl_wide_mask_beside_tuples(). */
KL_INLINE guint64
kl_wide_bits_beside_tuples (KlWideInt mask)
{
#if KL_WIDE_BYTES == 64
  return _mm512_movepi32_mask (
    (__m512i) __builtin_shufflevector (mask, mask, KL_EACH_TUPLE (KL_BESIDE_TUPLE, 4)));
#elif KL_WIDE_BYTES == 32
  return (guint) _mm256_movemask_ps ((__m256) __builtin_shufflevector (mask, mask, 0, 4, 1, 5, 2, 6, 3, 7));
#elif defined(__SSE2__)
  return (guint) _mm_movemask_ps ((__m128) mask);
#else
  return (guint) ((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

KL_INLINE KlWideFloat
kl_wide_join (const KlFloat4 *tuples)
{
#if KL_WIDE_BYTES == 64
  return _mm512_insertf32x8 (_mm512_castps256_ps512 (_mm256_set_m128 (tuples[1], tuples[0])),
                             _mm256_set_m128 (tuples[3], tuples[2]), 1);
#elif KL_WIDE_BYTES == 32
  return _mm256_set_m128 (tuples[1], tuples[0]);
#else
  return tuples[0];
#endif
}

KL_INLINE KlWideFloat
kl_wide_repeat (KlFloat4 tuple)
{
#if KL_WIDE_BYTES == 64
  return _mm512_broadcast_f32x4 (tuple);
#else
  return kl_wide_join ((const KlFloat4[]){ tuple, tuple });
#endif
}
