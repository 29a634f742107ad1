#pragma once

#include "curve/kl-key.h"
#include "model/kl-node.h"

G_BEGIN_DECLS

#define KL_TYPE_TRACK (kl_track_get_type ())

typedef struct _KlTrack KlTrack;
typedef struct _KlTrackClass KlTrackClass;

#define KL_TRACK(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), KL_TYPE_TRACK, KlTrack))
#define KL_IS_TRACK(object) (G_TYPE_CHECK_INSTANCE_TYPE ((object), KL_TYPE_TRACK))

KL_API GType kl_track_get_type (void);

KL_API guint kl_track_get_n_keys (KlTrack *self);
KL_API guint kl_track_get_key_id (KlTrack *self, guint index);
KL_API KlKey *kl_track_get_key (KlTrack *self, guint id);
KL_API guint kl_track_add_key (KlTrack *self, const KlKey *key, GError **error);
KL_API guint kl_track_add_key_float (KlTrack *self, double at, double value);
KL_API guint kl_track_add_key_numbers (KlTrack *self, double at, const double *numbers, gsize n_numbers,
                                       GError **error);
KL_API guint kl_track_add_key_int (KlTrack *self, double at, gint64 number, GError **error);
KL_API guint kl_track_add_key_bool (KlTrack *self, double at, gboolean truth, GError **error);
KL_API guint kl_track_add_key_string (KlTrack *self, double at, const char *text, GError **error);
KL_API gboolean kl_track_add_keys (KlTrack *self, const double *times, gsize n_times, const double *numbers,
                                   gsize n_numbers, const double *in_slopes, gsize n_in_slopes,
                                   const double *out_slopes, gsize n_out_slopes, GError **error);
KL_API gboolean kl_track_set_key (KlTrack *self, guint id, const KlKey *key, GError **error);
KL_API gboolean kl_track_remove_key (KlTrack *self, guint id, GError **error);

KL_API gboolean kl_track_connect_key (KlTrack *self, guint id, KlKeyField field, KlNode *source,
                                      const char *source_port, GError **error);
KL_API gboolean kl_track_disconnect_key (KlTrack *self, guint id, KlKeyField field, GError **error);
KL_API KlNode *kl_track_get_key_source (KlTrack *self, guint id, KlKeyField field, const char **source_port);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlTrack, g_object_unref)

G_END_DECLS
