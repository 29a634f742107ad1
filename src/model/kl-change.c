#include "model/kl-change.h"

G_DEFINE_BOXED_TYPE (KlChange, kl_change, kl_change_copy, kl_change_free)

/**
 * kl_change_copy:
 * @self: a change
 *
 * Returns: (transfer full): a copy
 */
KlChange *
kl_change_copy (const KlChange *self)
{
  KlChange *copy = g_memdup2 (self, sizeof *self);

  copy->node = self->node ? g_object_ref (self->node) : NULL;
  copy->port = g_strdup (self->port);
  return copy;
}

/**
 * kl_change_free:
 * @self: a change
 */
void
kl_change_free (KlChange *self)
{
  g_clear_object (&self->node);
  g_free (self->port);
  g_free (self);
}
