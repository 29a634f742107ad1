#pragma once

#include "model/kl-node.h"

G_BEGIN_DECLS

#define KL_TYPE_CHARACTER (kl_character_get_type ())

typedef struct _KlCharacter KlCharacter;
typedef struct _KlCharacterClass KlCharacterClass;

#define KL_CHARACTER(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), KL_TYPE_CHARACTER, KlCharacter))
#define KL_IS_CHARACTER(object) (G_TYPE_CHECK_INSTANCE_TYPE ((object), KL_TYPE_CHARACTER))

KL_API GType kl_character_get_type (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlCharacter, g_object_unref)

G_END_DECLS
