#include "model/kl-character-type.h"

#include "model/kl-node-private.h"

/**
 * KlCharacter:
 *
 * A node of the type `character`: a set of ports, and of other characters, that are keyed and retimed
 * together. Each member is an added port, connected to the port that it stands for.
 */
struct _KlCharacter {
  KlNode node;
};

struct _KlCharacterClass {
  KlNodeClass parent_class;
};

G_DEFINE_FINAL_TYPE (KlCharacter, kl_character, KL_TYPE_NODE)

static void
kl_character_class_init (KlCharacterClass *klass)
{
}

static void
kl_character_init (KlCharacter *self)
{
}
