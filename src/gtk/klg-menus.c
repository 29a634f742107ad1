/* The context menus that the timeline and the curve editor share. */
#include "gtk/klg-editor-private.h"

/* Each item is a label and an action. Returns the section, which @menu owns. */
GMenu *
klg_menu_add_section (GMenu *menu, const char *const items[][2])
{
  g_autoptr (GMenu) section = g_menu_new ();

  for (; (*items)[0]; items++)
    g_menu_append (section, (*items)[0], (*items)[1]);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
add_easing (GMenu *menu, const char *label, const char *nick)
{
  g_autofree char *action = g_strconcat ("editor.easing::", nick, NULL);

  g_menu_append (menu, label, action);
}

/* Easings come in families of three: quad-in, quad-out and quad-in-out. */
static void
add_easings (GMenu *section)
{
  static const char *const ways[][2] = { { "In", "in" }, { "Out", "out" }, { "In and Out", "in-out" } };
  g_autoptr (GEnumClass) easings = g_type_class_ref (KL_TYPE_EASING);
  g_autoptr (GMenu) menu = g_menu_new ();

  add_easing (menu, "None", "none");
  for (guint i = 0; i < easings->n_values; i++) {
    const char *nick = easings->values[i].value_nick;
    g_autofree char *family = g_strndup (nick, strcspn (nick, "-"));
    g_autoptr (GMenu) members = g_str_has_suffix (nick, "-in") ? g_menu_new () : NULL;

    for (guint way = 0; members && way < G_N_ELEMENTS (ways); way++) {
      g_autofree char *member = g_strjoin ("-", family, ways[way][1], NULL);

      add_easing (members, ways[way][0], member);
    }
    *family = g_ascii_toupper (*family);
    if (members)
      g_menu_append_submenu (menu, family, G_MENU_MODEL (members));
  }
  g_menu_append_submenu (section, "Easing", G_MENU_MODEL (menu));
}

GMenuModel *
klg_new_key_menu (void)
{
  static const char *const handles[][2] = { { "Automatic", "editor.handles::auto" },
                                            { "Slow In and Out", "editor.handles::ease" },
                                            { "Linear", "editor.handles::linear" },
                                            { "Hold", "editor.handles::step" },
                                            { NULL } };
  static const char *const kinds[][2] = { { "Breakdown", "editor.breakdown" },
                                          { "Snap to Frames", "editor.snap" },
                                          { "Mute", "editor.mute" },
                                          { NULL } };
  static const char *const edits[][2] = { { "Cut", "editor.cut" },
                                          { "Copy", "editor.copy" },
                                          { "Paste at Playhead", "editor.paste" },
                                          { "Delete", "editor.delete" },
                                          { NULL } };
  static const char *const rest[][2] = { { "Select All", "editor.select-all" },
                                         { "Fit View", "view.fit" },
                                         { NULL } };
  GMenu *menu = g_menu_new ();

  add_easings (klg_menu_add_section (menu, handles));
  klg_menu_add_section (menu, kinds);
  klg_menu_add_section (menu, edits);
  klg_menu_add_section (menu, rest);
  return G_MENU_MODEL (menu);
}

GMenuModel *
klg_new_ruler_menu (void)
{
  static const char *const items[][2] = { { "Start Playing at Playhead", "editor.start-range" },
                                          { "Stop Playing at Playhead", "editor.end-range" },
                                          { "Play All Keys", "editor.reset-range" },
                                          { "Add Marker", "editor.add-marker" },
                                          { "Fit View", "view.fit" },
                                          { NULL } };
  GMenu *menu = g_menu_new ();

  klg_menu_add_section (menu, items);
  return G_MENU_MODEL (menu);
}
