/* A binding joins one `set-property` or `get-property` node to the host object that it names. */
#pragma once

#include "graph/kl-hosts-private.h"
#include "model/kl-model-private.h"
#include "node/kl-host-types-private.h"

/* It is counted, since a handler may remove its node while it waits to be written. */
typedef struct {
  KlValue last;      /* what its port had at the last update; no value if that is yet to be written */
  guint64 written;   /* the bits of the number that the property was last given */
  GParamSpec *pspec; /* NULL unless it is attached */
  const KlMapping *mapping;
  KlHost *host;
  guint8 is_queued;
  guint8 is_first;   /* What the property holds is not known. */
  guint8 is_resting; /* It has left the property alone, since its track has no keys. */

  KlNode *node; /* NULL once that has been removed */
  KlHosts *hosts;
  char *problem;

  /* For a source. */
  GWeakRef watched;
  gulong handler;
  GThread *thread;
  GMainContext *context;
  int is_stale; /* It was notified when it could not read. */
} KlBinding;

/* Gives a property that can be bound with @flags, and has a mapping that suits @type if that is not NULL. */
GParamSpec *kl_find_property (GObject *object, const char *name, GParamFlags flags, const KlValueType *type,
                              const KlMapping **mapping, GError **error);

/* One that cannot be read gives its default. */
void kl_read_property (GObject *object, GParamSpec *pspec, const KlMapping *mapping, const KlValueType *type,
                       KlValue *value);

KlBinding *kl_binding_new (KlNode *node, KlHosts *hosts);
KlBinding *kl_binding_ref (KlBinding *self);
void kl_binding_unref (KlBinding *self);

/* Lets go of its node and its object, and unrefs it. */
void kl_binding_destroy (KlBinding *self);

/* Looks for the object and the property again. */
void kl_binding_attach (KlBinding *self);

gboolean kl_binding_is_source (const KlBinding *self);
void kl_binding_read (KlBinding *self);

/* Whether a source has changed or died since it was last read. */
gboolean kl_binding_is_stale (KlBinding *self);

/* Whether a track with no keys feeds a target. */
gboolean kl_binding_awaits_keys (const KlBinding *self);

/* Gives the property @self->last. Returns FALSE if the object has died. */
gboolean kl_binding_write (KlBinding *self);

void kl_binding_set_problem (KlBinding *self, const char *message);

/* NULL if it has none. */
char *kl_binding_describe_problem (const KlBinding *self);
