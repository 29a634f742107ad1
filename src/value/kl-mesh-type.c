/* The value type `mesh`: how it is compared, read and printed. */
#include "value/kl-mesh-private.h"

enum { POINTS, TRIANGLES, N_FIELDS };

static const char *const field_names[] = { "points", "triangles", NULL };

static gboolean
equal_bytes (gconstpointer a, gconstpointer b, gsize size)
{
  return size == 0 || memcmp (a, b, size) == 0;
}

static gboolean
equal_meshes (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  const KlMesh *x = kl_mesh_of (a), *y = kl_mesh_of (b);

  return x->n_points == y->n_points && x->n_triangles == y->n_triangles &&
         equal_bytes (x->points, y->points, x->n_points * sizeof *x->points) &&
         equal_bytes (x->triangles, y->triangles, x->n_triangles * sizeof *x->triangles);
}

static gboolean
parse_triangle (const KlSyntax *syntax, gsize n_points, guint32 triangle[3], GError **error)
{
  double indices[3];

  if (syntax->kind == KL_SYNTAX_LIST && syntax->n_items != 3)
    return kl_syntax_fail (syntax, error, "a triangle has 3 corners, not %u", syntax->n_items);
  if (!kl_syntax_read_numbers (syntax, 3, indices, error))
    return FALSE;
  for (guint i = 0; i < 3; i++) {
    if (indices[i] < 0 || indices[i] >= (double) n_points || indices[i] != floor (indices[i]))
      return kl_syntax_fail (syntax->items[i], error,
                             "there is no point %s; the mesh has %zu, counted from 0", syntax->items[i]->text,
                             n_points);
    triangle[i] = (guint32) indices[i];
  }
  return TRUE;
}

static gboolean
parse_mesh (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
            GError **error)
{
  const KlSyntax *fields[N_FIELDS];
  g_autoptr (KlMesh) mesh = NULL;

  if (!kl_syntax_read_fields (syntax, field_names, fields, error))
    return FALSE;
  if (!fields[POINTS] || !fields[TRIANGLES])
    return kl_syntax_fail (syntax, error, "a mesh needs 'points' and 'triangles'");
  if (!kl_syntax_expect (fields[POINTS], KL_SYNTAX_LIST, "a list of points", error) ||
      !kl_syntax_expect (fields[TRIANGLES], KL_SYNTAX_LIST, "a list of triangles", error))
    return FALSE;

  mesh = kl_mesh_new (fields[POINTS]->n_items, fields[TRIANGLES]->n_items);
  for (gsize i = 0; i < mesh->n_points; i++)
    if (!kl_data_parse (&kl_vec3_type, fields[POINTS]->items[i], rate, mesh->points[i], error))
      return FALSE;
  for (gsize i = 0; i < mesh->n_triangles; i++)
    if (!parse_triangle (fields[TRIANGLES]->items[i], mesh->n_points, mesh->triangles[i], error))
      return FALSE;
  kl_data_store (type, value, &mesh);
  return TRUE;
}

static void
print_mesh (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  const KlMesh *mesh = kl_mesh_of (value);
  const gboolean is_json = notation == KL_NOTATION_JSON;
  const char *comma = is_json ? "," : ", ";

  g_string_append (text, is_json ? "{\"points\":[" : "{points: [");
  for (gsize i = 0; i < mesh->n_points; i++)
    kl_print_singles (mesh->points[i], 3, notation, g_string_append (text, i > 0 ? comma : ""));
  g_string_append (text, is_json ? "],\"triangles\":[" : "], triangles: [");
  for (gsize i = 0; i < mesh->n_triangles; i++)
    g_string_append_printf (text, "%s[%u%s%u%s%u]", i > 0 ? comma : "", mesh->triangles[i][0], comma,
                            mesh->triangles[i][1], comma, mesh->triangles[i][2]);
  g_string_append (text, "]}");
}

const KlValueType kl_mesh_type = {
  KL_VALUE_TYPE_INIT,
  .name = "mesh",
  .size = sizeof (KlMesh *),
  .ref = g_atomic_rc_box_acquire,
  .unref = (GDestroyNotify) kl_mesh_unref,
  .equal = equal_meshes,
  .parse = parse_mesh,
  .print = print_mesh,
};
