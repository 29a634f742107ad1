#include "curve/kl-mixing-private.h"

#include <math.h>

typedef struct {
  char *pattern;
  double weight;
  gboolean takes_subtree;
} Rule;

/* It is counted, for its value type. */
struct KlMask {
  GArray *rules;
};

G_DEFINE_BOXED_TYPE (KlMask, kl_mask, kl_mask_copy, kl_mask_free)

static const Rule *
get_rule (const KlMask *self, guint index)
{
  return &g_array_index (self->rules, Rule, index);
}

static void
clear_rule (gpointer rule)
{
  g_free (((Rule *) rule)->pattern);
}

/**
 * kl_mask_new:
 *
 * Returns: (transfer full): a mask that lets nothing through yet
 */
KlMask *
kl_mask_new (void)
{
  KlMask *self = g_atomic_rc_box_new (KlMask);

  g_array_set_clear_func (self->rules = g_array_new (FALSE, FALSE, sizeof (Rule)), clear_rule);
  return self;
}

static void
add_rule (KlMask *self, const char *pattern, double weight, gboolean takes_subtree)
{
  g_return_if_fail (self && pattern && g_utf8_validate (pattern, -1, NULL) && weight >= 0 && weight <= 1);

  g_array_append_vals (self->rules, &(Rule){ g_strdup (pattern), weight, takes_subtree }, 1);
}

/**
 * kl_mask_copy:
 * @self: a mask
 *
 * Returns: (transfer full): a copy
 */
KlMask *
kl_mask_copy (const KlMask *self)
{
  KlMask *copy = kl_mask_new ();

  for (guint i = 0; i < self->rules->len; i++)
    add_rule (copy, get_rule (self, i)->pattern, get_rule (self, i)->weight,
              get_rule (self, i)->takes_subtree);
  return copy;
}

static void
clear_mask (gpointer mask)
{
  g_array_unref (((KlMask *) mask)->rules);
}

/**
 * kl_mask_free:
 * @self: a mask
 */
void
kl_mask_free (KlMask *self)
{
  g_atomic_rc_box_release_full (self, clear_mask);
}

/**
 * kl_mask_add:
 * @self: a mask
 * @pattern: a node's name or a `NODE.PORT`, in which `*` stands for any text and `?` for one character
 * @weight: from 0 to 1
 */
void
kl_mask_add (KlMask *self, const char *pattern, double weight)
{
  add_rule (self, pattern, weight, FALSE);
}

/**
 * kl_mask_add_subtree:
 * @self: a mask
 * @pattern: as for [method@Mask.add]; the nodes below those that it fits are taken too
 * @weight: from 0 to 1
 */
void
kl_mask_add_subtree (KlMask *self, const char *pattern, double weight)
{
  add_rule (self, pattern, weight, TRUE);
}

/**
 * kl_mask_to_value:
 * @self: a mask
 *
 * Returns: (transfer full): a copy, for the `mask` of a `strip` node
 */
KlValue *
kl_mask_to_value (const KlMask *self)
{
  g_autoptr (KlMask) copy = kl_mask_copy (self);

  return kl_value_new_from_data (&kl_mask_type, &copy);
}

void
kl_mask_add_prefix (KlMask *self, const char *prefix)
{
  for (guint i = 0; i < self->rules->len; i++) {
    g_autofree char *pattern = get_rule (self, i)->pattern;

    g_array_index (self->rules, Rule, i).pattern = g_strconcat (prefix, pattern, NULL);
  }
}

float *
kl_mask_resolve (const KlMask *mask, const KlClipData *clip)
{
  float *shares = mask ? g_new0 (float, clip->n_channels + 1) : NULL;
  g_autofree gboolean *fits = mask ? g_new (gboolean, clip->subjects->len) : NULL;

  for (guint r = 0; mask && r < mask->rules->len; r++) {
    const Rule *rule = get_rule (mask, r);
    g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (rule->pattern);

    for (guint i = 0; i < clip->subjects->len; i++) {
      const KlSubject *subject = &g_array_index (clip->subjects, KlSubject, i);

      fits[i] = g_pattern_spec_match_string (pattern, subject->name) ||
                (rule->takes_subtree && subject->parent >= 0 && fits[subject->parent]);
    }
    for (guint i = 0; i < clip->n_channels; i++) {
      const KlChannel *channel = &clip->channels[i];
      g_autofree char *path =
        !fits[channel->subject] && strchr (rule->pattern, '.')
          ? g_strjoin (".", g_array_index (clip->subjects, KlSubject, channel->subject).name, channel->port,
                       NULL)
          : NULL;

      if (fits[channel->subject] || (path && g_pattern_spec_match_string (pattern, path)))
        shares[i] = (float) rule->weight;
    }
  }
  return shares;
}

static gboolean
equal (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  const KlMask *x = *(const KlMask *const *) a, *y = *(const KlMask *const *) b;
  gboolean is_same = x && y && x->rules->len == y->rules->len;

  for (guint i = 0; is_same && i < x->rules->len; i++)
    is_same = g_str_equal (get_rule (x, i)->pattern, get_rule (y, i)->pattern) &&
              get_rule (x, i)->weight == get_rule (y, i)->weight &&
              get_rule (x, i)->takes_subtree == get_rule (y, i)->takes_subtree;
  return is_same;
}

static gboolean
parse_rule (const KlSyntax *syntax, KlMask *mask, GError **error)
{
  enum { MATCH, SUBTREE, WEIGHT, N_FIELDS };
  static const char *const names[] = { "match", "subtree", "weight", NULL };
  const KlSyntax *fields[N_FIELDS] = { syntax }, *pattern;
  double weight = 1;

  if (syntax->kind == KL_SYNTAX_MAP && !kl_syntax_read_fields (syntax, names, fields, error))
    return FALSE;
  if (!fields[MATCH] == !fields[SUBTREE])
    return kl_syntax_fail (syntax, error, "a rule of a mask has either 'match' or 'subtree'");
  pattern = fields[MATCH] ? fields[MATCH] : fields[SUBTREE];
  if (!kl_syntax_expect (pattern, KL_SYNTAX_TEXT, "a name or a pattern", error) ||
      (fields[WEIGHT] && !kl_syntax_read_number (fields[WEIGHT], &weight, error)))
    return FALSE;
  if (weight < 0 || weight > 1)
    return kl_syntax_fail (fields[WEIGHT], error, "a weight in a mask is from 0 to 1");
  add_rule (mask, pattern->text, weight, fields[SUBTREE] != NULL);
  return TRUE;
}

/* No mask at all is spelled as the pattern that fits everything. */
static gboolean
parse (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value, GError **error)
{
  const gboolean is_list = syntax->kind == KL_SYNTAX_LIST;
  g_autoptr (KlMask) mask = g_strcmp0 (syntax->text, "*") != 0 ? kl_mask_new () : NULL;

  for (guint i = 0; mask && i < (is_list ? syntax->n_items : 1); i++)
    if (!parse_rule (is_list ? syntax->items[i] : syntax, mask, error))
      return FALSE;
  kl_data_store (type, value, &mask);
  return TRUE;
}

static void
print (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  const KlMask *mask = *(const KlMask *const *) value;

  g_string_append (text, mask ? "[" : "\"*\"");
  for (guint i = 0; mask && i < mask->rules->len; i++) {
    const Rule *rule = get_rule (mask, i);

    kl_print_string (rule->takes_subtree ? "subtree" : "match", notation,
                     g_string_append (text, i > 0 ? ", {" : "{"));
    kl_print_string (rule->pattern, notation, g_string_append (text, ": "));
    if (rule->weight != 1) {
      kl_print_string ("weight", notation, g_string_append (text, ", "));
      kl_print_number (rule->weight, FALSE, notation, g_string_append (text, ": "));
    }
    g_string_append_c (text, '}');
  }
  g_string_append (text, mask ? "]" : "");
}

const KlValueType kl_mask_type = {
  KL_VALUE_TYPE_INIT,
  .name = "mask",
  .size = sizeof (gpointer),
  .ref = g_atomic_rc_box_acquire,
  .unref = (GDestroyNotify) kl_mask_free,
  .equal = equal,
  .parse = parse,
  .print = print,
  .is_unlisted = TRUE,
};
