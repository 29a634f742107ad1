#include "io/kl-yaml-private.h"

#include <string.h>

#define BLOCK_SIZE 32768

gpointer
kl_pool_take (KlPool *self, gsize size)
{
  size = (size + 7) & ~(gsize) 7;
  if (!self->blocks || size > self->n_free) {
    self->n_free = MAX (size, BLOCK_SIZE);
    self->blocks = g_slist_prepend (self->blocks, g_malloc (self->n_free));
  }
  self->n_free -= size;
  return (guint8 *) self->blocks->data + self->n_free;
}

const char *
kl_pool_copy (KlPool *self, const char *text, gsize length)
{
  char *copy = kl_pool_take (self, length + 1);

  memcpy (copy, text, length);
  copy[length] = '\0';
  return copy;
}

void
kl_pool_rewind (KlPool *self, KlPool earlier)
{
  while (self->blocks != earlier.blocks) {
    g_free (self->blocks->data);
    self->blocks = g_slist_delete_link (self->blocks, self->blocks);
  }
  self->n_free = earlier.n_free;
}

void
kl_pool_clear (KlPool *self)
{
  kl_pool_rewind (self, (KlPool){ 0 });
}
