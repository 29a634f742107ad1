#include "curve/kl-mixing-private.h"

#include "curve/kl-cursor-private.h"

#include <math.h>

G_STATIC_ASSERT (sizeof (KlPlaying) <= KL_MAX_VALUE_SIZE);

/* A cursor takes many times the memory of a key, so longer channels keep none. */
#define MOST_CURSORS 1024

static void
free_cursor (gpointer cursor)
{
  kl_cursor_clear (cursor);
  g_free (cursor);
}

static gsize
count_cursors (const KlKeys *keys)
{
  return keys->n <= MOST_CURSORS ? keys->n + 1 : 0;
}

static void
free_sampling (gpointer sampling)
{
  KlSampling *self = sampling;

  for (gsize i = 0; i < count_cursors (self->keys); i++)
    g_clear_pointer (&self->cursors[i], free_cursor);
  kl_keys_unref (self->keys);
  g_free (self);
}

void
kl_channel_clear (KlChannel *self)
{
  g_clear_pointer (&self->sampling, free_sampling);
  if (self->arrangement)
    kl_arrangement_clear (self->arrangement);
  g_free (self->arrangement);
  kl_stored_keys_clear (&self->stored);
  g_clear_pointer (&self->interpolator, g_atomic_rc_box_release);
  g_ref_string_release (self->port);
}

static void
clear_subject (gpointer subject)
{
  g_free (((KlSubject *) subject)->name);
}

KlClipData *
kl_clip_data_new (guint slot, const char *name, guint n_channels)
{
  KlClipData *self = g_atomic_rc_box_alloc0 (sizeof *self + n_channels * sizeof (KlChannel));

  self->slot = slot;
  self->name = g_strdup (name);

  g_array_set_clear_func (self->subjects = g_array_new (FALSE, FALSE, sizeof (KlSubject)), clear_subject);
  self->by_target = g_hash_table_new (NULL, NULL);
  return self;
}

KlClipData *
kl_clip_data_ref (const KlClipData *self)
{
  return g_atomic_rc_box_acquire ((KlClipData *) self);
}

static void
clear_clip_data (gpointer data)
{
  KlClipData *self = data;

  g_clear_pointer (&self->markers, g_array_unref);
  for (guint i = 0; i < self->n_channels; i++)
    kl_channel_clear (&self->channels[i]);
  g_array_unref (self->subjects);
  g_hash_table_unref (self->by_target);
  g_free (self->name);
  for (guint end = 0; self->tween && end < 2; end++)
    kl_data_clear (self->tween->type, (gpointer) kl_tween_get_end (self->tween, end == 1));
  g_free (self->tween);
}

void
kl_clip_data_unref (const KlClipData *self)
{
  g_atomic_rc_box_release_full ((KlClipData *) self, clear_clip_data);
}

const KlChannel *
kl_clip_data_find (const KlClipData *self, gconstpointer target)
{
  const guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_target, target));

  return number ? &self->channels[number - 1] : NULL;
}

void
kl_channel_outline_curve (const KlChannel *self, KlDisplay display, KlCurve *curve)
{
  kl_curve_init (curve, self->stored.keys, self->interpolator, self->beyond[0], self->beyond[1], display);
  if (self->arrangement)
    kl_arrangement_apply (self->arrangement, curve);
}

/* Of threads that fill one cell at once, the first wins. */
static gpointer
fill_cell (gpointer *cell, gpointer made, GDestroyNotify free_made)
{
  if (!g_atomic_pointer_compare_and_exchange (cell, NULL, made))
    free_made (made);
  return g_atomic_pointer_get (cell);
}

static KlSampling *
get_sampling (const KlChannel *self)
{
  gpointer *cell = (gpointer *) &self->sampling;
  KlSampling *sampling = g_atomic_pointer_get (cell);

  if (G_LIKELY (sampling))
    return sampling;
  sampling = g_malloc0 (sizeof *sampling + count_cursors (self->stored.keys) * sizeof (gpointer));
  sampling->keys = kl_stored_keys_unpack (&self->stored);
  return fill_cell (cell, sampling, free_sampling);
}

void
kl_channel_init_curve (const KlChannel *self, KlDisplay display, KlCurve *curve)
{
  kl_channel_outline_curve (self, display, curve);
  if (self->stored.sheet)
    curve->rows = get_sampling (self)->keys->rows;
}

static void
sample_afresh (const KlChannel *self, KlDisplay display, double time, KlCursor *cursor, gpointer value)
{
  kl_channel_init_curve (self, display, &cursor->curve);
  kl_cursor_sample (cursor, time, value);
}

static G_GNUC_NO_INLINE void
sample_first (const KlChannel *self, gpointer *cell, double time, gpointer value)
{
  KlCursor *cursor = g_new0 (KlCursor, 1);

  sample_afresh (self, KL_DISPLAY_FULL, time, cursor, value);
  fill_cell (cell, cursor, free_cursor);
}

static G_GNUC_NO_INLINE void
sample_once (const KlChannel *self, KlDisplay display, double time, gpointer value)
{
  g_auto (KlCursor) cursor = { 0 };

  sample_afresh (self, display, time, &cursor, value);
}

void
kl_channel_sample (const KlChannel *self, KlDisplay display, double time, gpointer value)
{
  const KlKeys *keys = self->stored.keys;
  const double *times = self->arrangement ? self->arrangement->times : keys->times;
  const guint n = self->arrangement ? self->arrangement->n : keys->n,
              n_reached = kl_count_reached (times, n, time + KL_CLIP_SLACK);
  const gboolean may_fold =
    (n_reached == 0 || n_reached == n) && self->beyond[n_reached > 0] >= KL_BEYOND_REPEAT;
  gpointer *cell = display == KL_DISPLAY_FULL && !may_fold && count_cursors (keys) > 0 && isfinite (time)
                     ? &get_sampling (self)->cursors[n_reached]
                     : NULL;
  const KlCursor *cursor = cell ? g_atomic_pointer_get (cell) : NULL;

  time = n_reached > 0 ? MAX (time, times[n_reached - 1]) : time;
  if (cursor)
    kl_cursor_sample_again (cursor, time, value);
  else if (cell)
    sample_first (self, cell, time, value);
  else
    sample_once (self, display, time, value);
}

KlTween *
kl_tween_new (const KlValue *from, const KlValue *to)
{
  KlTween *self = g_malloc0 (KL_SMALL_TWEEN + 2 * from->type->size);

  self->type = from->type;
  kl_data_store (self->type, (gpointer) kl_tween_get_end (self, FALSE), from->data);
  kl_data_store (self->type, (gpointer) kl_tween_get_end (self, TRUE), to->data);
  return self;
}

gboolean
kl_tween_sample (const KlTween *self, double amount, gpointer value)
{
  g_auto (KlValue) mixed = { self->type };

  kl_data_mix (self->type, kl_tween_get_end (self, FALSE), kl_tween_get_end (self, TRUE), amount, mixed.data);
  return kl_data_store (self->type, value, mixed.data);
}

int
kl_playing_compare (const void *a, const void *b)
{
  const KlPlaying *x = a, *y = b;
  const double ranks[][2] = {
    { y->is_left, x->is_left },       { x->layer, y->layer }, { x->is_additive, y->is_additive },
    { x->clip->slot, y->clip->slot }, { x->time, y->time },   { x->weight, y->weight },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ranks); i++)
    if (ranks[i][0] != ranks[i][1])
      return ranks[i][0] < ranks[i][1] ? -1 : 1;
  return 0;
}

KlLineup *
kl_lineup_new (guint n_clips)
{
  KlLineup *self = g_atomic_rc_box_alloc0 (sizeof *self + sizeof (gpointer) * n_clips * KL_N_DISPLAYS);

  self->n_clips = n_clips;
  return self;
}

static void
clear_lineup (gpointer data)
{
  KlLineup *self = data;

  for (guint i = 0; i < self->n_clips * KL_N_DISPLAYS; i++)
    g_free (self->tables[i]);
}

void
kl_lineup_unref (KlLineup *self)
{
  g_atomic_rc_box_release_full (self, clear_lineup);
}

static void
print_clip (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  const KlClipData *clip = *(const KlClipData *const *) value;

  kl_print_string (clip ? clip->name : "", notation, text);
}

#define UNLISTED(text, Type) KL_VALUE_TYPE_INIT, .name = (text), .size = sizeof (Type), .is_unlisted = TRUE

const KlValueType kl_clip_data_type = { UNLISTED ("clip", gpointer), .ref = (GBoxedCopyFunc) kl_clip_data_ref,
                                        .unref = (GDestroyNotify) kl_clip_data_unref, .print = print_clip };
const KlValueType kl_playing_type = { UNLISTED ("playing", KlPlaying) };
const KlValueType kl_mix_type = { UNLISTED ("mix", KlMix) };
