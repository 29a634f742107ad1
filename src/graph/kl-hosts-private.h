/* A host's objects by name, held weakly. */
#pragma once

#include <glib-object.h>

typedef struct {
  GWeakRef object;
  char *name;
  gconstpointer address; /* that the object had */
  gboolean is_made_up;   /* Keyloom chose the name. */
  GPtrArray *bindings;
} KlHost;

typedef struct {
  GHashTable *by_name, *by_address;
  guint n_made_up;
  guint n_kept; /* when those of dead objects were last dropped */
} KlHosts;

void kl_hosts_init (KlHosts *self);
void kl_hosts_clear (KlHosts *self);

/* Makes an entry with no object if there is none. */
KlHost *kl_hosts_get (KlHosts *self, const char *name);
KlHost *kl_hosts_find (const KlHosts *self, GObject *object);
KlHost *kl_hosts_make_up (KlHosts *self, GObject *object);

/* Returns a reference, or NULL. */
GObject *kl_hosts_resolve (const KlHosts *self, const char *name);
void kl_hosts_assign (KlHosts *self, KlHost *host, GObject *object);

/* Drops an entry that no binding uses, unless its object lives: undo may bring a binding back. */
void kl_hosts_release (KlHosts *self, KlHost *host);
