/* Operations on raw values, through their type's description. */
#include "value/kl-error-private.h"
#include "value/kl-geometry.h"
#include "value/kl-value-private.h"
#include "value/kl-vector-private.h"

void
kl_data_init (const KlValueType *type, gpointer data)
{
  memset (data, 0, type->size);
  if (type->initial)
    kl_data_store (type, data, type->initial);
}

void
kl_data_clear (const KlValueType *type, gpointer data)
{
  if (type->unref && *(gpointer *) data)
    type->unref (*(gpointer *) data);
  memset (data, 0, type->size);
}

gboolean
kl_data_equal (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, type->size) == 0 || (type->equal && type->equal (type, a, b));
}

/* A value that has just been written number by number would stall the wide loads of memcmp(). */
static gboolean
store_words (guint32 *words, const guint32 *source, gsize n)
{
  guint32 changes = 0;

  for (gsize i = 0; i < n; i++) {
    changes |= words[i] ^ source[i];
    words[i] = source[i];
  }
  return changes != 0;
}

gboolean
kl_data_store (const KlValueType *type, gpointer data, gconstpointer source)
{
  if (type->size % sizeof (guint32) == 0 && !type->ref && !type->equal)
    return store_words (data, source, type->size / sizeof (guint32));
  if (kl_data_equal (type, data, source))
    return FALSE;
  if (type->ref) {
    gpointer pointer = *(const gpointer *) source;

    pointer = pointer ? type->ref (pointer) : NULL;
    kl_data_clear (type, data);
    *(gpointer *) data = pointer;
  } else {
    memcpy (data, source, type->size);
  }
  return TRUE;
}

guint
kl_data_count (const KlValueType *type, gconstpointer data)
{
  return type->count ? type->count (data) : type->n_numbers;
}

void
kl_data_to_numbers (const KlValueType *type, gconstpointer data, double *numbers)
{
  if (type->to_numbers)
    type->to_numbers (data, numbers);
  else
    kl_widen (data, type->n_numbers, numbers);
}

void
kl_data_from_numbers (const KlValueType *type, const double *numbers, guint n, gpointer data)
{
  if (type->from_numbers)
    type->from_numbers (numbers, n, data);
  else
    kl_narrow (numbers, type->n_numbers, data);
}

void
kl_data_to_point (const KlValueType *type, gconstpointer data, const KlSpace *space, guint n, double *point)
{
  guint count = kl_data_count (type, data);
  KL_NUMBERS (excess, count > n ? count : 0);

  kl_data_to_numbers (type, data, count > n ? excess : point);
  if (count > n)
    memcpy (point, excess, n * sizeof *point);
  for (guint i = count; i < n; i++)
    point[i] = 0;
  if (space->encode)
    space->encode (point);
}

void
kl_data_from_point (const KlValueType *type, const KlSpace *space, guint n, double *point, gpointer data)
{
  if (space->decode)
    space->decode (point);
  kl_data_from_numbers (type, point, n - space->n_added, data);
}

static void
mix_points (const KlValueType *type, gconstpointer a, gconstpointer b, double amount, gpointer data)
{
  guint n = MAX (kl_data_count (type, a), kl_data_count (type, b)) + type->space.n_added;
  KL_NUMBERS (from, 3 * (gsize) n);
  double *to = from + n, *chord = to + n;

  kl_data_to_point (type, a, &type->space, n, from);
  kl_data_to_point (type, b, &type->space, n, to);
  kl_space_compute_chord (&type->space, n, from, to, chord);
  kl_scale (chord, amount, n, chord);
  kl_space_move (&type->space, n, chord, from);
  kl_data_from_point (type, &type->space, n, from, data);
}

void
kl_data_mix (const KlValueType *type, gconstpointer a, gconstpointer b, double amount, gpointer data)
{
  if (amount == 0 || amount == 1 ||
      (type->n_numbers == 0 && kl_data_count (type, a) + kl_data_count (type, b) == 0))
    kl_data_store (type, data, amount < 0.5 ? a : b);
  else if (type == &kl_float_type)
    *(double *) data = *(const double *) a + (*(const double *) b - *(const double *) a) * amount;
  else if (type->to_numbers || type->space.has_rotation || type->space.encode || type->space.align)
    mix_points (type, a, b, amount, data);
  else
    for (guint i = 0; i < type->n_numbers; i++)
      ((float *) data)[i] = (float) (((const float *) a)[i] +
                                     ((double) ((const float *) b)[i] - ((const float *) a)[i]) * amount);
}

static void
find_mean (const KlValueType *type, const KlWeighted *values, guint n_values, const KlWeighted *heaviest,
           guint n, gpointer data)
{
  const KlSpace *space = &type->space;
  KL_NUMBERS (sum, 3 * (gsize) n);
  double *base = sum + n, *point = base + n, total = 0;

  kl_data_to_point (type, heaviest->data, space, n, base);
  memset (sum, 0, n * sizeof *sum);
  for (const KlWeighted *value = values; value < values + n_values; value++) {
    if (!(value->weight > 0))
      continue;
    kl_data_to_point (type, value->data, space, n, point);
    if (space->align)
      space->align (base, point);
    if (space->has_rotation && kl_dot (base + space->n_path, point + space->n_path, 4) < 0)
      kl_scale (point + space->n_path, -1, 4, point + space->n_path);
    for (guint i = 0; i < n; i++)
      sum[i] += value->weight * point[i];
    total += value->weight;
  }
  for (guint i = 0; i < n; i++)
    sum[i] /= total;
  if (space->has_rotation)
    kl_quat_normalize (sum + space->n_path);
  kl_data_from_point (type, space, n, sum, data);
}

void
kl_data_blend (const KlValueType *type, const KlWeighted *values, guint n_values, gpointer data)
{
  const KlWeighted *heaviest = values;
  guint n_weighted = 0, n = 0;

  for (const KlWeighted *value = values; value < values + n_values; value++)
    if (value->weight > 0) {
      heaviest = n_weighted++ == 0 || value->weight > heaviest->weight ? value : heaviest;
      n = MAX (n, kl_data_count (type, value->data));
    }
  if (n_weighted > 1 && n > 0 && !type->pops)
    find_mean (type, values, n_values, heaviest, n + type->space.n_added, data);
  else if (n_values > 0)
    kl_data_store (type, data, heaviest->data);
}

gboolean
kl_data_admit (const KlValueType *type, gpointer data, GError **error)
{
  guint n = kl_data_count (type, data);
  KL_NUMBERS (numbers, n);

  memset (numbers, 0, n * sizeof *numbers);
  kl_data_to_numbers (type, data, numbers);
  for (guint i = 0; i < n; i++)
    if (!isfinite (numbers[i]))
      return kl_fail (error, KL_ERROR_INVALID, "a number is not finite, or is too large for a %s",
                      type->name);
  return !type->admit || type->admit (type, data, error);
}

static gboolean
parse_list (const KlValueType *type, const KlSyntax *syntax, gpointer data, GError **error)
{
  guint n = type->count ? syntax->n_items : type->n_numbers;
  KL_NUMBERS (numbers, n);

  if ((type->count && !kl_syntax_check_commas (syntax, error)) ||
      !kl_syntax_read_numbers (syntax, n, numbers, error))
    return FALSE;
  kl_data_from_numbers (type, numbers, n, data);
  return TRUE;
}

gboolean
kl_data_parse (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer data,
               GError **error)
{
  gboolean parsed;

  if (type->parse)
    parsed = type->parse (type, syntax, rate, data, error);
  else if (type->words)
    parsed = kl_syntax_read_word (syntax, type->words, data, error);
  else if (kl_value_type_is_numeric (type))
    parsed = parse_list (type, syntax, data, error);
  else
    parsed = kl_syntax_fail (syntax, error, "a %s cannot be written out; connect it with {from: NODE.PORT}",
                             type->name);

  /* A number that has been read is finite. */
  return parsed &&
         (type == &kl_float_type || kl_data_admit (type, data, error) || kl_syntax_blame (syntax, error));
}
