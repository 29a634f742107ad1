/* Single values, typed as a scene file spells them. */
#include "io/kl-fields-private.h"
#include "io/kl-scene.h"
#include "model/kl-model-private.h"

/* Outside a file, the end of `take #2` is hardly meant as a comment. */
static const KlSyntax *
check_comment (const KlSyntax *syntax, const char *text, GError **error)
{
  if (!syntax || !syntax->text || syntax->is_quoted || !strstr (text, " #"))
    return syntax;
  kl_syntax_fail (syntax, error, "' #' starts a comment in YAML; put the text in quotes");
  return NULL;
}

static const KlSyntax *
read_text (KlPool *pool, const char *text, GError **error)
{
  KlYaml *colour;

  /* On its own, #ff8000 cannot be meant as a comment. */
  if (*text != '#')
    return check_comment ((const KlSyntax *) kl_yaml_read (pool, text, error), text, error);
  colour = kl_pool_take (pool, sizeof *colour);
  *colour = (KlYaml){ .syntax = { .kind = KL_SYNTAX_TEXT, .text = text } };
  return &colour->syntax;
}

/**
 * kl_value_parse:
 * @type: a value type
 * @text: a value as a scene file spells it, such as `[0, 3, 0]`
 * @rate: (nullable): the rate that a time such as `20f` counts in
 * @error: return location for an error
 *
 * Returns: (transfer full): the value
 */
KlValue *
kl_value_parse (const KlValueType *type, const char *text, const KlRate *rate, GError **error)
{
  g_autoptr (KlValue) value = NULL;
  g_auto (KlPool) pool = { 0 };
  const KlSyntax *syntax;

  g_return_val_if_fail (type && text, NULL);

  value = kl_value_new_from_data (type, NULL);
  syntax = read_text (&pool, text, error);
  return syntax && kl_data_parse (type, syntax, rate, value->data, error) ? g_steal_pointer (&value) : NULL;
}

/**
 * kl_node_set_from_text:
 * @self: a node
 * @port: an input
 * @text: a constant as a scene file spells it, or `{from: NODE.PORT}`
 * @error: return location for an error
 *
 * Returns: whether the port has been set or connected
 */
gboolean
kl_node_set_from_text (KlNode *self, const char *port, const char *text, GError **error)
{
  g_auto (KlValue) value = { 0 };
  g_auto (KlPool) pool = { 0 };
  const KlSyntax *syntax, *path;
  KlPort *found, *source;

  g_return_val_if_fail (KL_IS_NODE (self) && port && text, FALSE);

  if (!(found = kl_node_lookup (self, port, error)) || !kl_port_check_input (found, error) ||
      !(syntax = read_text (&pool, text, error)))
    return FALSE;
  kl_value_init (&value, kl_port_get_spelled_type (found), NULL);
  if (!kl_read_input (syntax, value.type, &self->model->rate, value.data, &path, error))
    return FALSE;
  if (!path)
    return kl_port_set (found, &value, error);
  source = kl_model_lookup_port (self->model, path->text, error);
  return source && kl_port_connect (found, source, error);
}
