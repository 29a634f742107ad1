#include "graph/kl-hosts-private.h"

static void
free_host (gpointer data)
{
  KlHost *host = data;

  g_weak_ref_clear (&host->object);
  g_ptr_array_unref (host->bindings);
  g_free (host->name);
  g_free (host);
}

void
kl_hosts_init (KlHosts *self)
{
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_host);
  self->by_address = g_hash_table_new (NULL, NULL);
}

void
kl_hosts_clear (KlHosts *self)
{
  g_hash_table_unref (self->by_name);
  g_hash_table_unref (self->by_address);
}

KlHost *
kl_hosts_get (KlHosts *self, const char *name)
{
  KlHost *host = g_hash_table_lookup (self->by_name, name);

  if (!host) {
    host = g_new0 (KlHost, 1);
    host->name = g_strdup (name);
    host->bindings = g_ptr_array_new ();
    g_hash_table_insert (self->by_name, host->name, host);
  }
  return host;
}

/* A new object may have the address of one that has died. */
KlHost *
kl_hosts_find (const KlHosts *self, GObject *object)
{
  KlHost *host = g_hash_table_lookup (self->by_address, object);
  g_autoptr (GObject) alive = host ? g_weak_ref_get (&host->object) : NULL;

  return alive ? host : NULL;
}

static gboolean
is_spent (gpointer name, gpointer data, gpointer hosts)
{
  KlHost *host = data;
  g_autoptr (GObject) alive = g_weak_ref_get (&host->object);

  if (alive || host->bindings->len > 0)
    return FALSE;
  kl_hosts_assign (hosts, host, NULL);
  return TRUE;
}

KlHost *
kl_hosts_make_up (KlHosts *self, GObject *object)
{
  if (g_hash_table_size (self->by_name) > 2 * self->n_kept) {
    g_hash_table_foreach_remove (self->by_name, is_spent, self);
    self->n_kept = g_hash_table_size (self->by_name);
  }
  for (;;) {
    g_autofree char *name = g_strdup_printf ("%s-%u", G_OBJECT_TYPE_NAME (object), ++self->n_made_up);

    if (!g_hash_table_contains (self->by_name, name)) {
      KlHost *host = kl_hosts_get (self, name);

      kl_hosts_assign (self, host, object);
      host->is_made_up = TRUE;
      return host;
    }
  }
}

GObject *
kl_hosts_resolve (const KlHosts *self, const char *name)
{
  KlHost *host = g_hash_table_lookup (self->by_name, name);

  return host ? g_weak_ref_get (&host->object) : NULL;
}

void
kl_hosts_assign (KlHosts *self, KlHost *host, GObject *object)
{
  if (g_hash_table_lookup (self->by_address, host->address) == host)
    g_hash_table_remove (self->by_address, host->address);
  g_weak_ref_set (&host->object, object);
  host->address = object;
  host->is_made_up = FALSE;
  if (object)
    g_hash_table_insert (self->by_address, object, host);
}

void
kl_hosts_release (KlHosts *self, KlHost *host)
{
  if (is_spent (host->name, host, self))
    g_hash_table_remove (self->by_name, host->name);
}
