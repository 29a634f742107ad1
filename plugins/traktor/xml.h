/* An XML file as a tree. Every error starts with a line and a column. */
#pragma once

#include <keyloom-plugin.h>

typedef struct XmlElement XmlElement;

struct XmlElement {
  KlSyntax place;
  char *name;
  char *type, *version; /* the attributes; empty if they are absent */
  char *text;           /* with no space around it */
  XmlElement *parent, *first_child, *next;
};

#define XML_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* For a @parent that may be NULL. */
#define XML_FOR_EACH_CHILD(child, parent) \
  for (const XmlElement *(child) = xml_get_first_child (parent); (child); (child) = (child)->next)

/* Gives all the elements, in the order of the file. */
GPtrArray *xml_parse (GBytes *contents, GError **error);

const XmlElement *xml_get_first_child (const XmlElement *self);

/* Both give a child, whose name may be in any letter case. The first takes NULL, and gives NULL if there is none. */
const XmlElement *xml_find (const XmlElement *self, const char *name);
const XmlElement *xml_need (const XmlElement *self, const char *name, GError **error);

/* Refuses text in place of children. @self may be NULL. */
gboolean xml_check_list (const XmlElement *self, GError **error);

/* Both refuse one of the NULL-terminated @names that is repeated. The second refuses any other too. */
gboolean xml_check_once (const XmlElement *self, const char *const *names, GError **error);
gboolean xml_check_children (const XmlElement *self, const char *const *names, GError **error);

/* These take NULL for an element whose error has been set. A vector has commas or spaces between its
 * numbers, of which there are @least or 4. */
gboolean xml_read_number (const XmlElement *self, double *number, GError **error);
gboolean xml_read_vector (const XmlElement *self, guint least, double numbers[4], GError **error);
