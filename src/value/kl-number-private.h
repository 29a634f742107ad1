/* Numbers as text, the same in every locale. */
#pragma once

#include <glib.h>

/* Takes every YAML spelling of a finite number. */
gboolean kl_number_parse (const char *text, double *number, GError **error);

/* Appends the fewest digits that read back exactly. */
void kl_number_print (double number, GString *text);
void kl_number_print_single (float number, GString *text);

/* For g_double_equal(). GLib's own drops the fraction. */
guint kl_double_hash (gconstpointer number);
