#pragma once

#include "value/kl-value.h"

G_BEGIN_DECLS

#define KL_TYPE_SCRIPT (kl_script_get_type ())

/**
 * KlScript:
 *
 * A controller's script or a part of one, with the same fields as in a scene file. It is checked when it
 * is given to a graph or to a controller, which takes a copy.
 */
typedef struct KlScript KlScript;

KL_API GType kl_script_get_type (void);
KL_API KlScript *kl_script_new (void);
KL_API KlScript *kl_script_ref (KlScript *self);
KL_API void kl_script_unref (KlScript *self);

KL_API KlScript *kl_script_add_state (KlScript *self, const char *name);
KL_API KlScript *kl_script_add_step (KlScript *self, const char *kind, const char *subject);
KL_API KlScript *kl_script_add_response (KlScript *self, const char *event);
KL_API KlScript *kl_script_get_part (KlScript *self, const char *field);
KL_API void kl_script_set_text (KlScript *self, const char *field, const char *text);
KL_API void kl_script_set_number (KlScript *self, const char *field, double number);
KL_API void kl_script_set_bool (KlScript *self, const char *field, gboolean truth);
KL_API void kl_script_set_list (KlScript *self, const char *field, const char *const *texts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlScript, kl_script_unref)

G_END_DECLS
