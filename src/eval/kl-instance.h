#pragma once

#include "model/kl-track.h"

G_BEGIN_DECLS

#define KL_TYPE_INSTANCE (kl_instance_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlInstance, kl_instance, KL, INSTANCE, GObject)

KL_API double kl_instance_get_time (KlInstance *self);
KL_API void kl_instance_set_time (KlInstance *self, double time);
KL_API KlDisplay kl_instance_get_display (KlInstance *self);
KL_API void kl_instance_set_display (KlInstance *self, KlDisplay display);
KL_API gboolean kl_instance_set_track_display (KlInstance *self, KlTrack *track, KlDisplay display,
                                               GError **error);
KL_API void kl_instance_clear_track_display (KlInstance *self, KlTrack *track);

KL_API KlValue *kl_instance_read (KlInstance *self, KlNode *node, const char *port, GError **error);
KL_API double kl_instance_read_float (KlInstance *self, KlNode *node, const char *port, GError **error);

KL_API gboolean kl_instance_set_override (KlInstance *self, KlNode *node, const char *port,
                                          const KlValue *value, GError **error);
KL_API void kl_instance_clear_override (KlInstance *self, KlNode *node, const char *port);

KL_API void kl_instance_pin (KlInstance *self);
KL_API void kl_instance_unpin (KlInstance *self);
KL_API gboolean kl_instance_is_pinned (KlInstance *self);

KL_API void kl_instance_set_tracing (KlInstance *self, gboolean tracing);
KL_API GStrv kl_instance_take_trace (KlInstance *self);

KL_API KlNode *kl_instance_find_non_finite (KlInstance *self, KlNode *node, const char *port);
KL_API void kl_instance_set_profiling (KlInstance *self, gboolean profiling);
KL_API double kl_instance_get_cost (KlInstance *self, KlNode *node);

G_END_DECLS
