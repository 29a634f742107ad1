/* A connection needs equal types. `to-X.T` turns a T into an X. */
#include "kl-nodes-private.h"

#include "value/kl-geometry.h"
#include "value/kl-matrix-private.h"

enum { A, VALUE };

/* One number fills a vector, or a colour's r, g and b. Otherwise numbers are dropped from the end,
 * or taken from the new type's initial value. */
static void
convert_numbers (KlBatch *batch)
{
  const KlValueType *from = batch->types[A], *to = batch->types[VALUE];

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const guint n_given = kl_data_count (from, kl_batch_get (batch, lane, A)),
                n = to->count ? n_given : to->n_numbers;
    KL_NUMBERS (numbers, MAX (n, n_given));
    g_auto (KlValue) result = { 0 };

    kl_value_init (&result, to, NULL);
    kl_data_to_numbers (to, result.data, numbers);
    kl_data_to_numbers (from, kl_batch_get (batch, lane, A), numbers);
    for (guint i = 1; from->n_numbers == 1 && i < (to == &kl_color_type ? 3 : n); i++)
      numbers[i] = numbers[0];
    if (to == &kl_bool_type)
      numbers[0] = numbers[0] != 0;
    if (to == &kl_quat_type)
      kl_quat_normalize (numbers);
    kl_data_from_numbers (to, numbers, n, result.data);
    kl_batch_set (batch, lane, VALUE, result.data);
  }
}

static void
convert_placement (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    float numbers[16];

    kl_data_to_matrix (batch->types[A], kl_batch_get (batch, lane, A), numbers);
    kl_data_from_matrix (batch->types[VALUE], numbers, numbers);
    kl_batch_set_singles (batch, lane, VALUE, numbers, batch->types[VALUE]->n_numbers);
  }
}

static void
convert_to_string (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    g_autoptr (GString) text = g_string_new (NULL);
    g_autoptr (GRefString) string = NULL;

    kl_data_print (batch->types[A], kl_batch_get (batch, lane, A), KL_NOTATION_SCENE, text);
    string = g_ref_string_new (text->str);
    kl_batch_set (batch, lane, VALUE, &string);
  }
}

#define TO(type, members, kernel, about) \
  { \
    KL_NODE_INFO_INIT, .name = "to-" type, .help = (about), .types = (members), .compute = (kernel), \
                       PORTS ({ "a", "T", "the value to convert" }, RESULT (type, "the result")) \
  }
#define RESIZES "One number fills it; more are cut short or padded."

const KlNodeInfo kl_conversion_nodes[] = {
  TO ("float", "int bool", convert_numbers, "The same number; true is 1."),
  TO ("int", "float bool", convert_numbers, "The nearest whole number; true is 1."),
  TO ("bool", "float int", convert_numbers, "Whether a is not 0."),
  TO ("vec2", "float vec3 vec4 floats", convert_numbers, "Makes a vec2. " RESIZES),
  TO ("vec3", "float vec2 vec4 color floats", convert_numbers, "Makes a vec3. " RESIZES),
  TO ("vec4", "float vec2 vec3 color quat floats", convert_numbers, "Makes a vec4. " RESIZES),
  TO ("color", "float vec3 vec4 floats", convert_numbers,
      "Makes a color. One number gives a grey, and alpha is 1 if it is missing."),
  TO ("quat", "vec4", convert_numbers, "The rotation with these four numbers, normalised."),
  TO ("floats", KL_NUMERIC_TYPES, convert_numbers, "All the numbers of a."),
  TO ("matrix", "vec3 quat transform", convert_placement, "The matrix of a move, a rotation or a transform."),
  TO ("transform", "matrix", convert_placement, "The parts of a matrix, as decompose gives them."),
  TO ("string", KL_NUMERIC_TYPES, convert_to_string, "a as a scene file spells it."),
  { 0 },
};
