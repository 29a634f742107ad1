#include "xml.h"

#include <float.h>
#include <math.h>

#define DEEPEST 1000
#define SPACE " \t\r\n"

typedef struct {
  GPtrArray *elements;
  XmlElement *open, *closed; /* the innermost element, and its last child so far */
  GString *text;
  KlSyntax place;
  guint depth;
} Parser;

static void
free_element (gpointer data)
{
  XmlElement *self = data;

  g_free (self->name);
  g_free (self->type);
  g_free (self->version);
  g_free (self->text);
  g_free (self);
}

static gboolean
is_named (const char *name, const char *wanted)
{
  return g_ascii_strcasecmp (name, wanted) == 0;
}

static char *
copy_attribute (const char **names, const char **values, const char *name, GError **error)
{
  const char *found = NULL;

  for (; *names; names++, values++)
    if (is_named (*names, name)) {
      if (found && !*error)
        g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "the attribute '%s' is given twice", name);
      found = *values;
    }
  return g_strdup (found ? found : "");
}

/* Traktor has no text beside elements, so any would be lost. */
static gboolean
check_no_text (const Parser *self, GError **error)
{
  if (self->text->str[strspn (self->text->str, SPACE)] && !*error && self->open)
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "<%s> has both text and elements", self->open->name);
  return !*error;
}

static void
open_element (GMarkupParseContext *context, const char *name, const char **attributes, const char **values,
              gpointer data, GError **error)
{
  Parser *self = data;
  XmlElement *element;

  if (!self->open && self->closed)
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID,
                 "a second document starts here, and a file is one document");
  else if (++self->depth > DEEPEST)
    g_set_error (error, KL_ERROR, KL_ERROR_LIMIT, "elements are nested more than %d deep", DEEPEST);
  if (!check_no_text (self, error))
    return;
  element = g_memdup2 (&(XmlElement){ self->place, g_strdup (name), .parent = self->open }, sizeof *element);
  element->type = copy_attribute (attributes, values, "type", error);
  element->version = copy_attribute (attributes, values, "version", error);
  g_ptr_array_add (self->elements, element);
  if (self->closed)
    self->closed->next = element;
  else if (self->open)
    self->open->first_child = element;
  self->open = element;
  self->closed = NULL;
  g_string_truncate (self->text, 0);
}

static void
close_element (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Parser *self = data;

  if (self->closed)
    check_no_text (self, error);
  self->open->text = g_strstrip (g_strdup (self->text->str));
  self->closed = self->open;
  self->open = self->open->parent;
  self->depth--;
  g_string_truncate (self->text, 0);
}

static void
add_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  g_string_append_len (((Parser *) data)->text, text, (gssize) length);
}

/* GMarkup knows only where it has got to, so it is fed one tag at a time. */
static gboolean
feed (Parser *self, GMarkupParseContext *context, const char *text, const char *end, GError **error)
{
  for (const char *next; text < end; text = next) {
    next = memchr (text + 1, '<', (gsize) (end - text - 1));
    next = next ? next : end;
    if (!g_markup_parse_context_parse (context, text, next - text, error))
      return FALSE;
    kl_syntax_advance (&self->place, text, next);
  }
  return g_markup_parse_context_end_parse (context, error);
}

GPtrArray *
xml_parse (GBytes *contents, GError **error)
{
  static const GMarkupParser handlers = { open_element, close_element, add_text };
  g_autoptr (GBytes) decoded = kl_syntax_decode (contents, error);
  g_autoptr (GPtrArray) elements = g_ptr_array_new_with_free_func (free_element);
  g_autoptr (GString) pending = g_string_new (NULL);
  Parser self = { elements, .text = pending, .place = KL_SYNTAX_START };
  g_autoptr (GMarkupParseContext) context =
    g_markup_parse_context_new (&handlers, G_MARKUP_TREAT_CDATA_AS_TEXT, &self, NULL);
  g_autoptr (GError) fault = NULL;
  const char *text, *cause;
  gsize size;

  if (!decoded)
    return NULL;
  text = g_bytes_get_data (decoded, &size);
  if (feed (&self, context, text, size > 0 ? text + size : text, &fault))
    return g_steal_pointer (&elements);

  /* GMarkup's own messages start with a place in words. */
  cause = fault->domain == G_MARKUP_ERROR ? strstr (fault->message, ": ") : NULL;
  g_set_error_literal (error, KL_ERROR, fault->domain == KL_ERROR ? fault->code : KL_ERROR_INVALID,
                       cause ? cause + 2 : fault->message);
  kl_syntax_blame (&self.place, error);
  return NULL;
}

const XmlElement *
xml_get_first_child (const XmlElement *self)
{
  return self ? self->first_child : NULL;
}

const XmlElement *
xml_find (const XmlElement *self, const char *name)
{
  XML_FOR_EACH_CHILD (child, self)
    if (is_named (child->name, name))
      return child;
  return NULL;
}

const XmlElement *
xml_need (const XmlElement *self, const char *name, GError **error)
{
  const XmlElement *child = xml_find (self, name);

  if (!child)
    kl_syntax_fail (&self->place, error, "this <%s> has no <%s>", self->name, name);
  return child;
}

gboolean
xml_check_list (const XmlElement *self, GError **error)
{
  return !self || !*self->text ||
         kl_syntax_fail (&self->place, error, "expected elements in <%s>, and not text", self->name);
}

static gboolean
is_among (const XmlElement *self, const char *const *names)
{
  while (*names && !is_named (self->name, *names))
    names++;
  return *names != NULL;
}

gboolean
xml_check_once (const XmlElement *self, const char *const *names, GError **error)
{
  XML_FOR_EACH_CHILD (child, self)
    if (is_among (child, names) && xml_find (self, child->name) != child)
      return kl_syntax_fail (&child->place, error, "<%s> is given twice", child->name);
  return TRUE;
}

gboolean
xml_check_children (const XmlElement *self, const char *const *names, GError **error)
{
  XML_FOR_EACH_CHILD (child, self)
    if (!is_among (child, names)) {
      g_autofree char *known = g_strjoinv (">, <", (char **) names);

      return kl_syntax_fail (&child->place, error, "unknown element <%s>; expected <%s>", child->name, known);
    }
  return xml_check_list (self, error) && xml_check_once (self, names, error);
}

/* Traktor keeps all its numbers in single precision. */
static gboolean
parse_number (const XmlElement *self, const char *text, double *number, GError **error)
{
  const KlSyntax syntax = { KL_SYNTAX_TEXT, self->place.line, self->place.column, .text = text };

  return kl_syntax_read_number (&syntax, number, error) &&
         (fabs (*number) <= FLT_MAX || kl_syntax_fail (&syntax, error, "%s is too large", text));
}

gboolean
xml_read_number (const XmlElement *self, double *number, GError **error)
{
  return self && parse_number (self, self->text, number, error);
}

gboolean
xml_read_vector (const XmlElement *self, guint least, double numbers[4], GError **error)
{
  const gboolean has_commas = self && strchr (self->text, ',');
  g_auto (GStrv) parts = self ? g_strsplit_set (self->text, has_commas ? "," : SPACE, -1) : NULL;
  guint n = 0;

  if (!self)
    return FALSE;
  if (least < 4 && !kl_syntax_check_commas_in (self->text, error))
    return kl_syntax_blame (&self->place, error);
  for (char **part = parts; *part; part++) {
    double number;

    if (!has_commas && !**part)
      continue;
    if (strpbrk (g_strstrip (*part), SPACE))
      return kl_syntax_fail (&self->place, error,
                             "<%s> has both commas and spaces between its numbers; is one a decimal comma?",
                             self->name);
    if (!parse_number (self, *part, n < 4 ? &numbers[n] : &number, error))
      return FALSE;
    n++;
  }
  return (n >= least && n <= 4) ||
         kl_syntax_fail (&self->place, error, "expected 4 numbers in <%s>, not %u%s", self->name, n,
                         n > 4 ? "; a decimal comma splits a number in two" : "");
}
