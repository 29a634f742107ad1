#include "gtk/klg-motion-private.h"

#include "gtk/klg-canvas-private.h"

#define MOST_DOTS 600
#define MOST_KEYS 200
#define N_FRAMED_TIMES 24
#define N_SKINS 3
#define SKINS_A_RANGE 24

void
klg_motion_forget (KlgMotion *self, KlgAspect aspects)
{
  if (aspects & KLG_ASPECT_STRUCTURE) {
    draw_stage_clear (&self->stage);
    draw_poser_clear (&self->poser);
  }
  if (aspects & (KLG_ASPECT_STRUCTURE | KLG_ASPECT_KEYS | KLG_ASPECT_NODE)) {
    g_clear_pointer (&self->trail, g_array_unref);
    g_clear_pointer (&self->keys, g_array_unref);
  }
}

static const DrawPoser *
get_poser (KlgMotion *self)
{
  KlGraph *graph = self->editor->graph;

  if (!self->poser.instance)
    draw_poser_init (&self->poser, graph, self->editor->clip, KL_DISPLAY_FULL, NULL);
  kl_instance_set_display (self->poser.instance, kl_instance_get_display (kl_graph_get_instance (graph)));
  return &self->poser;
}

static const DrawStage *
pose (KlgMotion *self, double time)
{
  draw_poser_seek (get_poser (self), time);
  if (!self->stage.figures)
    self->stage = draw_stage_start (self->editor->graph, self->poser.instance);
  draw_stage_update (&self->stage, NULL);
  return &self->stage;
}

void
klg_motion_measure (KlgMotion *self, GArray *points)
{
  const DrawRange range = self->editor->range;

  for (int i = 0; i <= N_FRAMED_TIMES; i++)
    draw_stage_measure (pose (self, range.from + (range.to - range.from) * i / N_FRAMED_TIMES), points);
}

/* The whole number of frames, in seconds, that cuts the range into no more than @n_steps. */
static double
find_step (const KlgMotion *self, int n_steps)
{
  const KlRate *rate = kl_graph_get_rate (self->editor->graph);

  return kl_rate_to_seconds (
    rate,
    fmax (ceil (kl_rate_to_frame (rate, self->editor->range.to - self->editor->range.from) / n_steps - 1e-9),
          1));
}

/* The past is red and the future green. */
void
klg_motion_paint_skins (KlgMotion *self, const DrawPen *pen, const DrawCamera *camera, const KlNode *object)
{
  for (int i = -N_SKINS; i <= N_SKINS; i++) {
    const double time = klg_editor_get_time (self->editor) + i * find_step (self, SKINS_A_RANGE);

    if (i != 0 && time >= self->editor->range.from && time <= self->editor->range.to)
      draw_stage_paint (pose (self, time), pen, camera, i < 0 ? DRAW_RED : DRAW_GREEN, 0.65 - 0.15 * abs (i),
                        object);
  }
}

/* Only a track whose first numbers are the object's position has keys that can be dragged. */
static KlTrack *
find_path (const KlgMotion *self, KlNode *object)
{
  KlTrack *track = klg_editor_find_track (self->editor, object, "position");
  const KlValueType *type =
    track ? kl_node_type_get_key_type (kl_node_get_node_type (KL_NODE (track))) : NULL;
  const char *port = NULL;

  kl_node_get_source (object, "position", &port);
  return track && !draw_is_driven (track) &&
             (draw_type_is (type, "vec3") ||
              (draw_type_is (type, "transform") && g_strcmp0 (port, "position") == 0))
           ? track
           : NULL;
}

static void
trace_keys (KlgMotion *self, KlNode *object)
{
  gsize n = 0;
  g_autofree KlKeyMark *marks =
    self->track ? kl_track_list_marks (self->track, self->editor->range.from, self->editor->range.to, &n)
                : NULL;

  for (gsize i = 0; n <= MOST_KEYS && i < n; i++) {
    g_autoptr (KlValue) world =
      marks[i].is_active ? draw_poser_read (get_poser (self), marks[i].at, object, "world", NULL) : NULL;
    g_autoptr (KlValue) parent =
      world ? kl_instance_read (self->poser.instance, object, "parent", NULL) : NULL;
    KlgPathKey key = { marks[i] };

    if (!parent)
      continue;
    draw_find_position (world, key.point);
    memcpy (key.parent, kl_value_get_data (parent), sizeof key.parent);
    g_array_append_val (self->keys, key);
  }
}

static void
trace (KlgMotion *self, KlNode *object)
{
  const DrawRange range = self->editor->range;
  const double step = find_step (self, MOST_DOTS);

  self->trail = g_array_new (FALSE, FALSE, sizeof (double));
  self->keys = g_array_new (FALSE, FALSE, sizeof (KlgPathKey));
  self->track = find_path (self, object);
  for (int i = 0; i <= MOST_DOTS && range.from + i * step <= range.to + step / 2; i++)
    draw_poser_locate (get_poser (self), range.from + i * step, object, "world", self->trail, NULL);
  trace_keys (self, object);
}

void
klg_motion_paint_trail (KlgMotion *self, const DrawPen *pen, const DrawCamera *camera, KlNode *object)
{
  if (!self->trail)
    trace (self, object);
  draw_trail (pen, camera, self->trail, DRAW_PURPLE, KL_DISPLAY_FULL);
  for (guint i = 0; i < self->keys->len; i++) {
    const KlgPathKey *key = &g_array_index (self->keys, KlgPathKey, i);

    draw_key (pen,
              kl_selection_contains (self->editor->selection, self->track, key->mark.id) ? DRAW_SELECTED
                                                                                         : DRAW_INK,
              draw_camera_project (camera, key->point), &key->mark);
  }
}

/* Of the keys of a hold, which are at one place, it takes the nearest in time. */
const KlgPathKey *
klg_motion_pick_key (const KlgMotion *self, const DrawCamera *camera, DrawPoint at)
{
  const KlgPathKey *found = NULL;
  double least = KLG_REACH;

  for (guint i = 0; self->keys && i < self->keys->len; i++) {
    const KlgPathKey *key = &g_array_index (self->keys, KlgPathKey, i);
    const double distance = klg_distance (draw_camera_project (camera, key->point), at) +
                            1e-6 * fabs (key->mark.at - klg_editor_get_time (self->editor));

    if (distance < least) {
      least = distance;
      found = key;
    }
  }
  return found;
}
