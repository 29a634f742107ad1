#include "value/kl-rate.h"

#include "value/kl-error-private.h"
#include "value/kl-number-private.h"

#include <float.h>
#include <math.h>
#include <string.h>

static KlRate *
copy_rate (const KlRate *self)
{
  return g_memdup2 (self, sizeof *self);
}

G_DEFINE_BOXED_TYPE (KlRate, kl_rate, copy_rate, g_free)

/**
 * kl_rate_parse:
 * @text: a number such as `24`, or a ratio such as `30000/1001`
 * @rate: (out caller-allocates): the rate
 * @error: return location for an error
 *
 * Returns: whether @text is a positive rate
 */
gboolean
kl_rate_parse (const char *text, KlRate *rate, GError **error)
{
  g_auto (GStrv) parts = NULL;
  KlRate read = { 0, 1 };

  g_return_val_if_fail (text && rate, FALSE);

  parts = g_strsplit (text, "/", 2);
  if (!kl_number_parse (parts[0] ? parts[0] : "", &read.frames, error) ||
      (parts[0] && parts[1] && !kl_number_parse (parts[1], &read.seconds, error)))
    return FALSE;
  if (!kl_rate_check (&read, error))
    return FALSE;
  *rate = read;
  return TRUE;
}

/**
 * kl_rate_check:
 * @self: a rate
 * @error: return location for an error
 *
 * Returns: whether it is positive and finite
 */
gboolean
kl_rate_check (const KlRate *self, GError **error)
{
  return (self->frames > 0 && self->seconds > 0 && isnormal (self->frames / self->seconds)) ||
         kl_fail (error, KL_ERROR_INVALID, "a frame rate must be positive and finite");
}

/**
 * kl_rate_equal:
 * @self: a rate
 * @other: another
 *
 * Returns: whether they are the same ratio, in the same terms
 */
gboolean
kl_rate_equal (const KlRate *self, const KlRate *other)
{
  return self->frames == other->frames && self->seconds == other->seconds;
}

/**
 * kl_rate_to_string:
 * @self: a rate
 *
 * Returns: (transfer full): the rate as a scene file spells it
 */
char *
kl_rate_to_string (const KlRate *self)
{
  GString *text = g_string_new (NULL);

  kl_number_print (self->frames, text);
  if (self->seconds != 1)
    kl_number_print (self->seconds, g_string_append_c (text, '/'));
  return g_string_free (text, FALSE);
}

/**
 * kl_rate_to_seconds:
 * @self: a rate
 * @frame: a frame number, whole or not
 *
 * Returns: the time of @frame
 */
double
kl_rate_to_seconds (const KlRate *self, double frame)
{
  return frame * self->seconds / self->frames;
}

/**
 * kl_rate_to_frame:
 * @self: a rate
 * @seconds: a time
 *
 * Returns: the frame at @seconds; the time of a whole frame gives exactly that frame
 */
double
kl_rate_to_frame (const KlRate *self, double seconds)
{
  double frame = seconds * self->frames / self->seconds, whole = round (frame);

  return fabs (frame - whole) <= 4 * DBL_EPSILON * fabs (whole) ? whole : frame;
}

/**
 * kl_rate_advance:
 * @self: a rate
 * @start: a time
 * @n_frames: how far to go from there
 *
 * Whole steps from a whole frame stay exactly on frames, so that no stepped key is reached late.
 *
 * Returns: the time @n_frames after @start
 */
double
kl_rate_advance (const KlRate *self, double start, double n_frames)
{
  const double first = kl_rate_to_frame (self, start);

  if (n_frames != 0 && first == floor (first) && isfinite (first))
    return kl_rate_to_seconds (self, first + n_frames);
  return start + kl_rate_to_seconds (self, n_frames);
}

/**
 * kl_rate_parse_time:
 * @self: the rate that frames count in
 * @text: seconds such as `1.5`, or a frame such as `20f`
 * @seconds: (out): the time
 * @error: return location for an error
 *
 * Returns: whether @text is a finite time
 */
gboolean
kl_rate_parse_time (const KlRate *self, const char *text, double *seconds, GError **error)
{
  gsize length = strlen (text);

  if (length > 1 && g_ascii_tolower (text[length - 1]) == 'f' && !strpbrk (text, "xXnN")) {
    g_autofree char *frame = g_strndup (text, length - 1);

    if (!kl_number_parse (frame, seconds, error))
      return FALSE;
    *seconds = kl_rate_to_seconds (self, *seconds);
    return isfinite (*seconds) || kl_fail (error, KL_ERROR_INVALID, "'%s' is not a finite time", text);
  }
  return kl_number_parse (text, seconds, error);
}
