/* Mixing and rotations for a vector of lanes. */
#pragma once

#include "kernels/kl-tuples-private.h"
#include "value/kl-quat-private.h"

#include <math.h>

KL_INLINE KlWideFloat
kl_wide_fill (float number)
{
  return number - (KlWideFloat){ 0 };
}

KL_INLINE KlWideFloat
kl_wide_choose (KlWideInt mask, KlWideFloat yes, KlWideFloat no)
{
#if KL_WIDE_BYTES == 64
  return (KlWideFloat) _mm512_ternarylogic_epi32 ((__m512i) mask, (__m512i) yes, (__m512i) no, 0xca);
#elif KL_WIDE_BYTES == 32
  return _mm256_blendv_ps (no, yes, (__m256) mask);
#else
  return (KlWideFloat) (((KlWideInt) yes & mask) | ((KlWideInt) no & ~mask));
#endif
}

KL_INLINE KlWideTuples
kl_wide_choose_tuples (KlWideInt mask, KlWideTuples yes, KlWideTuples no, guint n)
{
  KL_FOR_EACH_PART (k, n)
    no.part[k] = kl_wide_choose (mask, yes.part[k], no.part[k]);
  return no;
}

/* Whether any does of those that have their bit in @places. */
KL_INLINE gboolean
kl_wide_exceeds (KlWideFloat numbers, float limit, guint places)
{
#if KL_WIDE_BYTES == 64
  return _mm512_mask_cmp_ps_mask ((__mmask16) places, numbers, kl_wide_fill (limit), _CMP_GT_OQ) != 0;
#elif KL_WIDE_BYTES == 32
  return ((guint) _mm256_movemask_ps ((__m256) (numbers > limit)) & places) != 0;
#else
  return (kl_wide_bits_beside_tuples (numbers > limit) & places) != 0;
#endif
}

/* Each lane is the one of @numbers that it picks, or its own of @others if its pick is negative. */
KL_INLINE KlWideFloat
kl_wide_permute (KlWideFloat numbers, KlWideInt picks, KlWideFloat others)
{
#if KL_WIDE_BYTES == 64
  return _mm512_mask_permutexvar_ps (others, _mm512_cmpge_epi32_mask ((__m512i) picks, (__m512i){ 0 }),
                                     (__m512i) picks, numbers);
#elif KL_WIDE_BYTES == 32
  return kl_wide_choose (picks, others, _mm256_permutevar8x32_ps (numbers, (__m256i) picks));
#else
  const KlWideInt at = picks & 3;

  return kl_wide_choose (picks < 0, others,
                         (KlWideFloat){ numbers[at[0]], numbers[at[1]], numbers[at[2]], numbers[at[3]] });
#endif
}

KL_INLINE KlWideFloat
kl_wide_dot (KlWideTuples a, KlWideTuples b)
{
  return (a.part[0] * b.part[0] + a.part[1] * b.part[1]) + (a.part[2] * b.part[2] + a.part[3] * b.part[3]);
}

KL_INLINE KlWideFloat
kl_wide_invert_length (KlWideTuples q)
{
  KlWideFloat length = kl_wide_dot (q, q);

#if KL_WIDE_BYTES == 64
  length = _mm512_sqrt_ps (length);
#elif KL_WIDE_BYTES == 32
  length = _mm256_sqrt_ps (length);
#else
  for (guint i = 0; i < KL_WIDE_FLOATS; i++)
    length[i] = sqrtf (length[i]);
#endif
  return 1 / length;
}

KL_INLINE KlWideTuples
kl_wide_scale (KlWideTuples q, KlWideFloat factor)
{
  KL_FOR_EACH_PART (k, 4)
    q.part[k] *= factor;
  return q;
}

KL_INLINE KlWideTuples
kl_wide_normalize (KlWideTuples q)
{
  return kl_wide_scale (q, kl_wide_invert_length (q));
}

KL_INLINE KlWideTuples
kl_wide_multiply (KlWideTuples a, KlWideTuples b)
{
  KlWideTuples product;

  KL_FOR_EACH_PART (i, 4)
    product.part[i] = KL_QUAT_PRODUCT (a.part, b.part, i);
  return product;
}

/* sin (x) / x from x², to 1e-8 up to a quarter turn. */
KL_INLINE KlWideFloat
kl_wide_sinc (KlWideFloat x2)
{
  const KlWideFloat x4 = x2 * x2;

  return (1 - 0.16666666F * x2) + x4 * ((0.00833324234F - 0.000198227613F * x2) + x4 * 2.63481542e-06F);
}

/* acos (cosine)², to 1e-6 for a cosine that is not negative. */
KL_INLINE KlWideFloat
kl_wide_square_angle (KlWideFloat cosine)
{
  const KlWideFloat y = 1 - cosine;

  return y *
         (2.00000054F +
          y * (0.333281933F +
               y * (0.0896716485F +
                    y * (0.0241791104F + y * (0.0215496077F + y * (-0.0104504621F + y * 0.00916799196F))))));
}

/* Both leave their result in @a, and return where that is not a hold. */
KL_INLINE KlWideInt
kl_wide_slerp (KlWideTuples *a, KlWideTuples b, KlWideFloat gone)
{
  const KlWideFloat cosine = kl_wide_dot (*a, b), left = 1 - gone;
  const KlWideInt sign = (KlWideInt) cosine & G_MININT32;
  const KlWideFloat angle2 = kl_wide_square_angle ((KlWideFloat) ((KlWideInt) cosine ^ sign)),
                    whole = kl_wide_sinc (angle2);
  const KlWideFloat weight_a = left * kl_wide_sinc (left * left * angle2) / whole,
                    weight_b = gone * kl_wide_sinc (gone * gone * angle2) / whole;
  KlWideInt moves = { 0 };

  KL_FOR_EACH_PART (k, 4) {
    const KlWideFloat near = (KlWideFloat) ((KlWideInt) b.part[k] ^ sign);

    moves |= a->part[k] != near;
    a->part[k] = a->part[k] * weight_a + near * weight_b;
  }
  return moves;
}

KL_INLINE KlWideInt
kl_wide_lerp (KlWideTuples *a, KlWideTuples b, KlWideFloat gone, guint n)
{
  KlWideInt moves = { 0 };

  KL_FOR_EACH_PART (k, n) {
    moves |= a->part[k] != b.part[k];
    a->part[k] += (b.part[k] - a->part[k]) * gone;
  }
  return moves;
}

/* Equal values give just that value. */
KL_INLINE KlWideTuples
kl_wide_mix (KlWideTuples a, KlWideTuples b, KlWideFloat gone, guint n, gboolean is_rotation)
{
  KlWideTuples result = a;
  const KlWideInt moves = is_rotation ? kl_wide_slerp (&result, b, gone) : kl_wide_lerp (&result, b, gone, n);

  return is_rotation ? kl_wide_choose_tuples (moves, result, a, n) : result;
}

/* The square of the chord between two rotations that are 63° apart. */
#define KL_NEAR_CHORD 0.3F

/* What the last term of a series is stretched by, to stand for those after it. */
#define KL_TAIL 1.065F

/* Slerp is a · bulge + (b − a) · along, and between near rotations four terms of their series in the @square of
 * the chord are good to 1e-6. Equal rotations give just that rotation. */
KL_INLINE KlWideTuples
kl_wide_slerp_near (KlWideTuples a, KlWideTuples b, KlWideFloat gone, KlWideFloat *square)
{
  const KlWideFloat both = gone * (1 - gone), gone2 = gone * gone;
  const KlWideFloat bulge1 = 0.5F * both, bulge2 = bulge1 * (1.0F / 6 + both * (1.0F / 12)),
                    bulge3 = bulge2 * (KL_TAIL / 5 + both * (KL_TAIL / 30));
  const KlWideFloat along1 = gone * (1.0F / 6) * (1 - gone2), along2 = along1 * (0.2F - gone2 * 0.05F),
                    along3 = along2 * (KL_TAIL * 9 / 42 - gone2 * (KL_TAIL / 42));
  KlWideFloat s, bulge, along;

  KL_FOR_EACH_PART (k, 4)
    b.part[k] -= a.part[k];
  *square = s = kl_wide_dot (b, b);
  bulge = 1 + s * (bulge1 + s * (bulge2 + s * bulge3));
  along = gone + s * (along1 + s * (along2 + s * along3));
  KL_FOR_EACH_PART (k, 4)
    a.part[k] = a.part[k] * bulge + b.part[k] * along;
  return a;
}

/* The rotation by @times the angle of @q. The series reach only as far as @q itself, so more than that
 * is had by squaring a part. */
KL_INLINE KlWideTuples
kl_wide_power (KlWideTuples q, KlWideFloat times)
{
  const KlWideTuples none = { .part[3] = kl_wide_fill (1) };
  KlWideFloat halvings = { 0 };

  for (KlWideInt is_far; kl_wide_bits_beside_tuples (is_far = times > 1);) {
    times = kl_wide_choose (is_far, times * 0.5F, times);
    halvings = kl_wide_choose (is_far, halvings + 1, halvings);
  }
  q = kl_wide_mix (none, q, times, 4, TRUE);
  for (; kl_wide_bits_beside_tuples (halvings > 0); halvings -= 1)
    q = kl_wide_choose_tuples (halvings > 0, kl_wide_normalize (kl_wide_multiply (q, q)), q, 4);
  return q;
}

/* Whether kl_wide_update_tuples() touches nothing but its own lanes. */
#define KL_WIDE_MASKS_STORES (KL_WIDE_BYTES == 64)

#if KL_WIDE_MASKS_STORES
/* Vector @i of the tuples as they lie in memory. */
KL_INLINE KlWideFloat
kl_wide_pack (KlWideTuples value, guint i, guint n)
{
  const KlWideInt cells =
    (KlWideInt){ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 } + (int) (16 * i);
  const KlWideInt lanes = cells / (int) n, parts = cells % (int) n;
  const __m512i places = (__m512i) (lanes % 4 * 4 + lanes / 4 + parts % 2 * 16);
  const __m512 low = _mm512_permutex2var_ps (value.part[0], places, value.part[1]);

  if (n == 4)
    return kl_wide_transpose (value).part[i];
  return n == 2
           ? low
           : _mm512_mask_permutexvar_ps (low, (__mmask16) (0x924924924924 >> 16 * i), places, value.part[2]);
}
#endif

KL_INLINE guint64
kl_wide_update_lanes (float *tuples, KlWideTuples value, guint64 lanes, gboolean are_all, guint n)
{
#if KL_WIDE_MASKS_STORES
  const guint64 firsts = (G_MAXUINT64 >> (64 - 16 * n)) / ((1U << n) - 1),
                cells = are_all ? G_MAXUINT64 : _pdep_u64 (lanes, firsts) * ((1U << n) - 1);
  guint64 changes = 0;

  KL_FOR_EACH_PART (i, n) {
    const __m512i row = (__m512i) kl_wide_pack (value, i, n);
    const __mmask16 mask = (__mmask16) (cells >> 16 * i);
    float *place = tuples + (gsize) i * KL_WIDE_FLOATS;

    changes |= (guint64) _mm512_mask_cmpneq_epi32_mask (mask, row, _mm512_maskz_loadu_epi32 (mask, place))
               << 16 * i;
    _mm512_mask_storeu_epi32 (place, mask, row);
  }
  changes |= changes >> 1;
  return _pext_u64 (changes | changes >> (n - 2), firsts);
#else
  const KlWideInt mask = kl_wide_mask_beside_tuples (lanes);
  KlWideTuples result = kl_wide_load_tuples (tuples, n);
  KlWideInt changes = { 0 };

  KL_FOR_EACH_PART (k, n) {
    const KlWideInt difference = ((KlWideInt) value.part[k] ^ (KlWideInt) result.part[k]) & mask;

    result.part[k] = (KlWideFloat) ((KlWideInt) result.part[k] ^ difference);
    changes |= difference;
  }
  kl_wide_store_tuples (result, tuples, n);
  return kl_wide_bits_beside_tuples (changes != 0);
#endif
}

/* Writes @lanes to tuples of @n floats, and returns those in which that changed them. */
KL_INLINE guint64
kl_wide_update_tuples (float *tuples, KlWideTuples value, guint64 lanes, guint n)
{
  const guint64 all = (1U << KL_WIDE_FLOATS) - 1;

  return G_LIKELY ((lanes & all) == all) ? kl_wide_update_lanes (tuples, value, all, TRUE, n)
                                         : kl_wide_update_lanes (tuples, value, lanes, FALSE, n);
}
