/* A sprite's action goes from 0 to 1, by a curve that gives the numbers of its frames. */
#include "play/kl-player-private.h"

#include "value/kl-error-private.h"

#define MOST_FRAMES 1000000

typedef struct {
  guint n;
  double length;
  double starts[]; /* and then the frames */
} Frames;

static double
find_frame (double progress, gpointer data)
{
  const Frames *self = data;

  return self
    ->starts[self->n +
             MAX (kl_count_reached (self->starts, self->n, progress * self->length + KL_CLIP_SLACK), 1) - 1];
}

static gboolean
check_frames (KlNode *node, const char *port, gsize n_frames, const double *durations, gsize n_durations,
              GError **error)
{
  const KlPort *found = kl_node_lookup (node, port, error);

  if (!found)
    return FALSE;
  if (kl_port_get_type (found) != &kl_int_type && kl_port_get_type (found) != &kl_float_type)
    return kl_fail (error, KL_ERROR_TYPE, "%s.%s has the type %s, and a frame is an int or a float",
                    node->name, port, kl_port_get_type (found)->name);
  if (n_frames == 0 || n_frames > MOST_FRAMES || n_durations == 0 || n_durations > n_frames)
    return kl_fail (error, KL_ERROR_INVALID,
                    "a sprite has from 1 to %d frames, and from one duration to one for each", MOST_FRAMES);
  for (gsize i = 0; i < n_durations; i++)
    if (!(durations[i] > 0))
      return kl_fail (error, KL_ERROR_INVALID, "each frame must last some time");
  return TRUE;
}

/**
 * kl_action_new_frames:
 * @node: a node
 * @port: an `int` or a `float`, which gets the number of the frame to show
 * @frames: (array length=n_frames): those numbers, in order
 * @n_frames: how many
 * @durations: (array length=n_durations): the seconds that each lasts; a shorter list is used again
 * @n_durations: how many
 * @error: return location for an error
 *
 * Returns: (transfer full): an action of one lap, whose last frame stays when it has had its time
 */
KlAction *
kl_action_new_frames (KlNode *node, const char *port, const int *frames, gsize n_frames,
                      const double *durations, gsize n_durations, GError **error)
{
  g_autofree Frames *list = NULL;
  KlAction *self;

  g_return_val_if_fail (KL_IS_NODE (node) && port, NULL);

  if (!check_frames (node, port, n_frames, durations, n_durations, error))
    return NULL;
  list = g_malloc0 (sizeof *list + 2 * n_frames * sizeof (double));
  for (; list->n < n_frames; list->n++) {
    list->starts[list->n] = list->length;
    list->starts[n_frames + list->n] = frames[list->n];
    list->length += durations[list->n % n_durations];
  }
  self = kl_action_new (node, port, &(KlValue){ &kl_float_type, { 0 } }, &(KlValue){ &kl_float_type, { 1 } },
                        list->length, error);
  if (self)
    kl_action_set_curve (self, find_frame, g_steal_pointer (&list), g_free);
  return self;
}

/**
 * kl_action_new_sprite:
 * @node: a node
 * @port: as for [ctor@Action.new_frames]
 * @first: the first frame
 * @last: the last, which may be the same or lower
 * @interval: the seconds that each lasts
 * @error: return location for an error
 *
 * Returns: (transfer full): as for [ctor@Action.new_frames]
 */
KlAction *
kl_action_new_sprite (KlNode *node, const char *port, int first, int last, double interval, GError **error)
{
  const gsize n = (gsize) MIN (ABS ((gint64) last - first), MOST_FRAMES) + 1;
  g_autofree int *frames = g_new (int, n);

  for (gsize i = 0; i < n; i++)
    frames[i] = last < first ? first - (int) i : first + (int) i;
  return kl_action_new_frames (node, port, frames, n, &interval, 1, error);
}
