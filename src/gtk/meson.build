gtk_api_name = 'keyloom-gtk-' + api_version
gtk_headers = files('klg-clock.h', 'klg-editor.h', 'klg-views.h')
gtk_sources = files(
  'klg-board.c',
  'klg-box.c',
  'klg-buttons.c',
  'klg-canvas.c',
  'klg-clock.c',
  'klg-curve-editor.c',
  'klg-curve-edits.c',
  'klg-editor-actions.c',
  'klg-editor-keys.c',
  'klg-editor.c',
  'klg-field.c',
  'klg-forms.c',
  'klg-gizmo.c',
  'klg-menus.c',
  'klg-motion.c',
  'klg-node-view.c',
  'klg-port-row.c',
  'klg-property-panel.c',
  'klg-rows-paint.c',
  'klg-rows.c',
  'klg-ruler.c',
  'klg-timeline.c',
  'klg-transport.c',
  'klg-view.c',
  'klg-viewport.c',
)
gtk_versions = ['-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8']

# The headers have a folder of their own, as those of the core need no GTK.
install_headers('keyloom-gtk.h', subdir: gtk_api_name)
install_headers(gtk_headers, subdir: gtk_api_name / 'gtk')

gtk_library = shared_library(
  gtk_api_name,
  gtk_sources,
  c_args: gtk_versions,
  dependencies: [draw_dep, gtk_dep],
  gnu_symbol_visibility: 'hidden',
  soversion: 0,
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)

keyloom_gtk_dep = declare_dependency(include_directories: '.', link_with: gtk_library, dependencies: [keyloom_dep, gtk_dep])
meson.override_dependency(gtk_api_name, keyloom_gtk_dep)

import('pkgconfig').generate(
  gtk_library,
  name: 'Keyloom GTK',
  filebase: gtk_api_name,
  description: 'Editor widgets for Keyloom',
  subdirs: gtk_api_name,
  requires: [keyloom_library, 'gtk4 >= 4.8'],
)

if has_gir
  gtk_gir = gnome.generate_gir(
    gtk_library,
    sources: [gtk_headers, gtk_sources],
    dependencies: keyloom_dep,
    namespace: 'KeyloomGtk',
    nsversion: api_version,
    identifier_prefix: 'Klg',
    symbol_prefix: 'klg',
    header: 'keyloom-gtk.h',
    includes: ['Gtk-4.0', keyloom_gir[0]],
    export_packages: gtk_api_name,
    extra_args: ['--quiet', '--warn-all'],
    fatal_warnings: true,
    install: true,
  )
endif
