studio_needs = [keyloom_gtk_dep, scene_dep, adwaita_dep]

# All but main(), so that a test can look into the running application.
studio_dep = declare_dependency(
  link_whole: static_library(
    'application',
    'additions.c',
    'application.c',
    'choosers.c',
    'controllers.c',
    'files.c',
    'window.c',
    gnome.compile_resources('resources', 'studio.gresource.xml', c_name: 'studio'),
    c_args: gtk_versions,
    dependencies: studio_needs,
  ),
  dependencies: studio_needs,
)

studio = executable(
  'keyloom-studio',
  'main.c',
  dependencies: studio_dep,
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
install_data('keyloom-studio.desktop', install_dir: get_option('datadir') / 'applications')
