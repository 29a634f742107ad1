/* The `expression` node: a formula over named inputs, on muparser. */
#include <keyloom-plugin.h>

#include <math.h>
#include <muParserDLL.h>

enum { FORMULA, VALUE };

/* A handle is not thread-safe, so each instance has its own for each node. */
typedef struct {
  muParserHandle_t parser;
  char *formula;
  char *problem;
  double *variables;
} Compiled;

/* muparser builds its messages in one buffer for the whole process. */
G_LOCK_DEFINE_STATIC (muparser);

static void
clear_compiled (gpointer scratch)
{
  Compiled *self = scratch;

  if (self->parser)
    mupRelease (self->parser);
  g_free (self->formula);
  g_free (self->problem);
  g_free (self->variables);
  *self = (Compiled){ 0 };
}

/* A node's result must depend on its inputs alone, and must leave them as they are. */
static const char *
find_impurity (const char *formula)
{
  if (g_regex_match_simple ("(?<![<>!=])=(?!=)|={3}", formula, 0, 0))
    return "it assigns; to compare, write ==";
  return g_regex_match_simple ("\\brnd\\s*\\(", formula, 0, 0) ? "rnd would give another result each time"
                                                               : NULL;
}

static gboolean
take_error (Compiled *self, const char *about)
{
  if (!self->problem && mupError (self->parser))
    self->problem = g_strdup_printf ("%s: %s", about, mupGetErrorMsg (self->parser));
  return self->problem != NULL;
}

static void
parse (Compiled *self, const KlAddedInput *inputs, guint n_inputs)
{
  int n_results = 0;

  self->parser = mupCreate (muBASETYPE_FLOAT);
  mupDefineConst (self->parser, "pi", G_PI);
  mupDefineConst (self->parser, "_pi", G_PI);
  for (guint i = 0; i < n_inputs; i++) {
    g_autofree char *about = g_strdup_printf ("the input '%s' cannot be used in a formula", inputs[i].name);

    mupDefineVar (self->parser, inputs[i].name, &self->variables[i]);
    if (take_error (self, about))
      return;
  }
  mupSetExpr (self->parser, self->formula);
  if (!take_error (self, "the formula is wrong"))
    mupEvalMulti (self->parser, &n_results);
  if (!take_error (self, "the formula is wrong") && n_results != 1)
    self->problem = g_strdup ("the formula has several results; write a decimal point, and not a comma");
}

/* A node's scratch starts afresh when its ports change, so only the formula needs watching. */
static void
compile (Compiled *self, const char *formula, const KlAddedInput *inputs, guint n_inputs)
{
  const char *impurity = find_impurity (formula);

  clear_compiled (self);
  self->formula = g_strdup (formula);
  self->variables = g_new0 (double, n_inputs);
  if (impurity) {
    self->problem = g_strconcat ("the formula is refused: ", impurity, NULL);
    return;
  }
  G_LOCK (muparser);
  parse (self, inputs, n_inputs);
  G_UNLOCK (muparser);
}

static void
compute (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    Compiled *self = kl_batch_get_scratch (batch, lane);
    const char *formula = kl_batch_get_string (batch, lane, FORMULA);
    guint n_inputs;
    const KlAddedInput *inputs = kl_batch_get_added (batch, lane, &n_inputs);

    if (g_strcmp0 (self->formula, formula) != 0)
      compile (self, formula, inputs, n_inputs);
    for (guint i = 0; i < n_inputs; i++)
      self->variables[i] = *(const double *) kl_batch_read_added (batch, &inputs[i]);
    if (self->problem) {
      kl_batch_fail (batch, lane, self->problem);
    } else {
      const double result = mupEval (self->parser);

      kl_batch_set_float (batch, lane, VALUE, isfinite (result) ? result : 0);
    }
  }
}

static const KlNodeInfo expression = {
  KL_NODE_INFO_INIT,
  .name = "expression",
  .help = "A formula over named inputs, or 0 where that is not finite.",
  .ports = (const KlPortInfo[]){ { "formula", "string", "such as a * sin(2 * pi * t)", .initial = "0" },
                                 { "value", "float", "the result", KL_PORT_OUTPUT },
                                 { NULL } },
  .added_ports =
    &(const KlPortInfo){ "NAME", "float", "any other field is an input that the formula can name" },
  .kernels =
    (const KlKernelInfo[]){ { compute, .scratch_size = sizeof (Compiled), .clear_scratch = clear_compiled },
                            { NULL } },
};

static gboolean
start (KlRegistry *registry, GError **error)
{
  return kl_registry_add_node_type (registry, &expression, error);
}

KL_DEFINE_PLUGIN (start)
