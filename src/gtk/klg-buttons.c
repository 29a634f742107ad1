#include "gtk/klg-controls-private.h"

GtkWidget *
klg_new_buttons (const KlgButton *buttons, GType type)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (box, "linked");
  for (; buttons->action; buttons++) {
    const gboolean has_icon = g_str_has_suffix (buttons->label, "-symbolic");
    GtkWidget *button =
      g_object_new (type, has_icon ? "icon-name" : "label", buttons->label, "tooltip-text", buttons->tooltip,
                    "name", buttons->action, "focus-on-click", FALSE, NULL);

    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), buttons->action);
    if (has_icon)
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      buttons->tooltip, -1);
    gtk_box_append (GTK_BOX (box), button);
  }
  return box;
}
