#pragma once

#include "graph/kl-graph.h"

G_BEGIN_DECLS

#define KL_TYPE_SELECTION (kl_selection_get_type ())
#define KL_TYPE_CLIPBOARD (kl_clipboard_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlSelection, kl_selection, KL, SELECTION, GObject)

KL_API
G_DECLARE_FINAL_TYPE (KlClipboard, kl_clipboard, KL, CLIPBOARD, GObject)

/**
 * KlPaste:
 * @KL_PASTE_MERGE: only keys at the same times are replaced
 * @KL_PASTE_REPLACE: so are all those from the first pasted key to the last
 * @KL_PASTE_INSERT: later keys move on, by the length of what is pasted and one frame
 *
 * What pasting does to the keys that are there.
 */
typedef enum {
  KL_PASTE_MERGE,
  KL_PASTE_REPLACE,
  KL_PASTE_INSERT,
} KlPaste;

KL_API KlSelection *kl_selection_new (KlGraph *graph);
KL_API void kl_selection_add (KlSelection *self, KlTrack *track, guint id);
KL_API gboolean kl_selection_add_range (KlSelection *self, KlTrack *track, double start, double end,
                                        GError **error);
KL_API void kl_selection_remove (KlSelection *self, KlTrack *track, guint id);
KL_API void kl_selection_clear (KlSelection *self);
KL_API gboolean kl_selection_contains (KlSelection *self, KlTrack *track, guint id);
KL_API GPtrArray *kl_selection_list_tracks (KlSelection *self);
KL_API guint *kl_selection_list_keys (KlSelection *self, KlTrack *track, gsize *n_ids);

KL_API gboolean kl_selection_delete (KlSelection *self, GError **error);
KL_API gboolean kl_selection_move (KlSelection *self, double offset, GError **error);
KL_API gboolean kl_selection_scale (KlSelection *self, double origin, double factor, GError **error);
KL_API gboolean kl_selection_map_values (KlSelection *self, double factor, double offset, GError **error);
KL_API gboolean kl_selection_set_handles (KlSelection *self, KlHandle in, KlHandle out, GError **error);
KL_API gboolean kl_selection_set_easing (KlSelection *self, KlEasing easing, GError **error);
KL_API gboolean kl_selection_set_snap (KlSelection *self, gboolean snap, GError **error);
KL_API gboolean kl_selection_set_active (KlSelection *self, gboolean active, GError **error);

KL_API KlClipboard *kl_selection_copy (KlSelection *self, GError **error);
KL_API gboolean kl_selection_paste (KlSelection *self, KlClipboard *clipboard, KlTrack *track, double at,
                                    KlPaste mode, GError **error);

G_END_DECLS
