/* Spells the scripts of controllers. */
#include "io/kl-spell-private.h"
#include "model/kl-program-private.h"

static const KlSyntax *
spell_scalar (KlSpelling *self, const KlSyntax *old, const KlSyntax *syntax)
{
  const gboolean is_kept = old && old->kind == syntax->kind && g_strcmp0 (old->text, syntax->text) == 0 &&
                           old->is_quoted == syntax->is_quoted;
  g_autoptr (GVariant) meaning = NULL;
  g_autoptr (GString) printed = NULL;

  if (is_kept || syntax->kind == KL_SYNTAX_EMPTY)
    return is_kept ? old : kl_spell_printed (self, old, "~");
  meaning = g_variant_ref_sink (kl_syntax_guess_value (syntax));
  if (!g_variant_is_of_type (meaning, G_VARIANT_TYPE_STRING) && !strpbrk (syntax->text, " \t\r\n"))
    return kl_spell_printed (self, old, syntax->text);
  kl_print_string (syntax->text, KL_NOTATION_SCENE, printed = g_string_new (NULL));
  return kl_spell_printed (self, old, printed->str);
}

/* Each item of a list gets a line, as does each entry of a map that is not one. */
static const KlSyntax *
spell_tree (KlSpelling *self, const KlSyntax *old, const KlSyntax *syntax, gboolean is_in_list)
{
  g_autoptr (GPtrArray) items = NULL;
  guint place = 0;

  if (syntax->kind != KL_SYNTAX_LIST && syntax->kind != KL_SYNTAX_MAP)
    return spell_scalar (self, old, syntax);
  items = g_ptr_array_new ();
  for (guint i = 0; syntax->kind == KL_SYNTAX_LIST && i < syntax->n_items; i++)
    g_ptr_array_add (items,
                     (gpointer) spell_tree (
                       self, old && old->kind == KL_SYNTAX_LIST && i < old->n_items ? old->items[i] : NULL,
                       syntax->items[i], TRUE));
  for (guint i = 0; syntax->kind == KL_SYNTAX_MAP && i < syntax->n_items; i += 2) {
    const KlSyntax *const *entry = kl_find_old_near (old, syntax->items[i]->text, g_str_equal, &place);

    g_ptr_array_add (items, (gpointer) kl_spell_text (self, entry ? entry[0] : NULL, syntax->items[i]->text));
    g_ptr_array_add (items,
                     (gpointer) spell_tree (self, entry ? entry[1] : NULL, syntax->items[i + 1], is_in_list));
  }
  return kl_spell_collection (self, old, syntax->kind, items,
                              is_in_list || items->len == 0 ? KL_YAML_FLOW : KL_YAML_BLOCK);
}

const KlSyntax *
kl_spell_scripts (KlSpelling *self, const KlSyntax *old)
{
  const KlSyntax *scripts = kl_model_get_scripts (self->model);

  if (scripts && scripts->n_items > 0)
    return spell_tree (self, old, scripts, FALSE);
  return old && old->n_items == 0 ? old : NULL;
}
