#pragma once

#include "eval/kl-instance.h"

G_BEGIN_DECLS

#define KL_TYPE_REQUEST (kl_request_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlRequest, kl_request, KL, REQUEST, GObject)

KL_API KlRequest *kl_request_new (KlInstance *instance);
KL_API gboolean kl_request_add (KlRequest *self, KlNode *node, const char *port, GError **error);
KL_API guint kl_request_get_n_ports (KlRequest *self);
KL_API const KlValueType *kl_request_get_value_type (KlRequest *self, guint index);

KL_API gboolean kl_request_update (KlRequest *self, GError **error);
KL_API gboolean kl_request_update_all (KlRequest **requests, gsize n_requests, GError **error);
KL_API const gconstpointer *kl_request_get_data (KlRequest *self);
KL_API KlValue *kl_request_get_value (KlRequest *self, guint index);
KL_API GBytes *kl_request_get_bytes (KlRequest *self);

KL_API double kl_request_find_hold (KlRequest *self);
KL_API GBytes *kl_request_sample (KlRequest *self, double start, double fps, guint n_samples, GError **error);

G_END_DECLS
