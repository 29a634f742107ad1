#include "gadget.h"

#include <math.h>

#define MOST_PROPERTIES 32

struct _TestGadget {
  GObject parent_instance;
  GValue values[MOST_PROPERTIES];
  guint n_writes;
};

static Tint *
copy_tint (const Tint *tint)
{
  return g_memdup2 (tint, sizeof *tint);
}

G_DEFINE_BOXED_TYPE (Tint, tint, copy_tint, g_free)
G_DEFINE_FINAL_TYPE (TestGadget, test_gadget, G_TYPE_OBJECT)

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TestGadget *self = TEST_GADGET (object);

  g_value_unset (&self->values[id]);
  g_value_copy (value, g_value_init (&self->values[id], pspec->value_type));
  self->n_writes++;
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const GValue *kept = &TEST_GADGET (object)->values[id];

  g_value_copy (G_IS_VALUE (kept) ? kept : g_param_spec_get_default_value (pspec), value);
}

static void
finalize (GObject *object)
{
  for (guint id = 0; id < MOST_PROPERTIES; id++)
    g_value_unset (&TEST_GADGET (object)->values[id]);
  G_OBJECT_CLASS (test_gadget_parent_class)->finalize (object);
}

#define NUMBER(type, least, most) g_param_spec_##type (#type, NULL, NULL, least, most, 2, G_PARAM_READWRITE)

static void
test_gadget_class_init (TestGadgetClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamSpec *pspecs[] = {
    NULL,
    NUMBER (char, -5, 100),
    NUMBER (uchar, 0, 100),
    NUMBER (int, -5, 100),
    NUMBER (uint, 0, 100),
    NUMBER (long, -5, 100),
    NUMBER (ulong, 0, 100),
    NUMBER (int64, -5, 100),
    NUMBER (uint64, 0, 100),
    NUMBER (float, -5, 100),
    NUMBER (double, -5, 100),
    g_param_spec_uint64 ("huge", NULL, NULL, 0, G_MAXUINT64, G_MAXUINT64, G_PARAM_READWRITE),
    g_param_spec_boolean ("on", NULL, NULL, TRUE, G_PARAM_READWRITE),
    g_param_spec_enum ("kind", NULL, NULL, G_TYPE_FILE_TYPE, G_FILE_TYPE_REGULAR, G_PARAM_READWRITE),
    g_param_spec_flags ("flags", NULL, NULL, G_TYPE_FILE_COPY_FLAGS, 0, G_PARAM_READWRITE),
    g_param_spec_string ("label", NULL, NULL, NULL, G_PARAM_READWRITE),
    g_param_spec_boxed ("tags", NULL, NULL, G_TYPE_STRV, G_PARAM_READWRITE),
    g_param_spec_boxed ("mesh", NULL, NULL, G_TYPE_BYTES, G_PARAM_READWRITE),
    g_param_spec_boxed ("tint", NULL, NULL, tint_get_type (), G_PARAM_READWRITE),
    g_param_spec_object ("material", NULL, NULL, G_TYPE_OBJECT, G_PARAM_READWRITE),
    g_param_spec_double ("far", NULL, NULL, -INFINITY, INFINITY, INFINITY, G_PARAM_READWRITE),
    g_param_spec_variant ("state", NULL, NULL, G_VARIANT_TYPE_ANY, NULL, G_PARAM_READWRITE),
    g_param_spec_int ("fixed", NULL, NULL, 0, 1, 0, G_PARAM_READABLE),
  };

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  g_object_class_install_properties (object_class, G_N_ELEMENTS (pspecs), pspecs);
}

static void
test_gadget_init (TestGadget *self)
{
}

GObject *
test_gadget_new (void)
{
  return g_object_new (test_gadget_get_type (), NULL);
}

guint
test_gadget_count_writes (GObject *gadget)
{
  return TEST_GADGET (gadget)->n_writes;
}

double
test_gadget_get (GObject *gadget, const char *property)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (gadget, property, g_value_init (&value, G_TYPE_DOUBLE));
  return g_value_get_double (&value);
}
