#pragma once

#include "animate/kl-selection.h"
#include "model/kl-character-type.h"

G_BEGIN_DECLS

KL_API gboolean kl_character_add (KlCharacter *self, KlNode *node, const char *port, GError **error);
KL_API gboolean kl_character_remove (KlCharacter *self, KlNode *node, const char *port, GError **error);
KL_API GPtrArray *kl_character_list_tracks (KlCharacter *self);

KL_API gboolean kl_character_key (KlCharacter *self, GError **error);
KL_API KlSelection *kl_character_select (KlCharacter *self, double start, double end, GError **error);
KL_API gboolean kl_character_ripple (KlCharacter *self, double at, double amount, GError **error);
KL_API gboolean kl_character_find_key (KlCharacter *self, double time, KlSide side, double *at);
KL_API gboolean kl_character_set_display (KlCharacter *self, KlInstance *instance, KlDisplay display,
                                          GError **error);
KL_API void kl_character_clear_display (KlCharacter *self, KlInstance *instance);

G_END_DECLS
