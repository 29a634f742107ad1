/* A host object with a property of every kind, which counts how often it is written. */
#pragma once

#include <gio/gio.h>

typedef struct {
  double red, green, blue;
} Tint;

GType tint_get_type (void);

G_DECLARE_FINAL_TYPE (TestGadget, test_gadget, TEST, GADGET, GObject)

GObject *test_gadget_new (void);
guint test_gadget_count_writes (GObject *gadget);

/* Any property that converts to a double. */
double test_gadget_get (GObject *gadget, const char *property);
