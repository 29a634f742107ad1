plugins = []

muparser_dep = dependency('muparser', required: get_option('expression'), include_type: 'system')
has_expression = muparser_dep.found() and is_shared
if has_expression
  plugins += shared_module(
    'expression',
    'expression.c',
    name_prefix: '',
    dependencies: [keyloom_dep, muparser_dep],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_folder,
  )
endif

json_dep = dependency('json-glib-1.0', version: '>= 1.6', required: get_option('gltf'), include_type: 'system')
meshopt_dep = cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h', required: get_option('gltf'))
has_gltf = json_dep.found() and meshopt_dep.found() and is_shared
if has_gltf
  plugins += shared_module(
    'gltf',
    'gltf/accessors.c',
    'gltf/bake.c',
    'gltf/buffers.c',
    'gltf/build.c',
    'gltf/copy-keys.c',
    'gltf/document.c',
    'gltf/export-animations.c',
    'gltf/export-hierarchy.c',
    'gltf/export-nodes.c',
    'gltf/export.c',
    'gltf/extensions.c',
    'gltf/extent.c',
    'gltf/fields.c',
    'gltf/hierarchy.c',
    'gltf/import-animations.c',
    'gltf/import.c',
    'gltf/json-read.c',
    'gltf/json-write.c',
    'gltf/meshopt.c',
    'gltf/plugin.c',
    'gltf/properties.c',
    'gltf/repack.c',
    'gltf/sampler.c',
    'gltf/shear.c',
    'gltf/source.c',
    'gltf/targets.c',
    'gltf/writer.c',
    name_prefix: '',
    dependencies: [keyloom_dep, json_dep, meshopt_dep],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_folder,
  )
endif

has_traktor = is_shared
if has_traktor
  plugins += shared_module(
    'traktor',
    'traktor/acts.c',
    'traktor/cast.c',
    'traktor/motion.c',
    'traktor/plugin.c',
    'traktor/script.c',
    'traktor/xml.c',
    name_prefix: '',
    dependencies: keyloom_dep,
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: plugin_folder,
  )
endif

# The example is a project of its own. Building it here too lets the checkers see it.
if get_option('tests') and not meson.is_subproject()
  static_library('wave', 'example/wave.c', dependencies: keyloom_dep.partial_dependency(compile_args: true, includes: true, sources: true))
endif

alias_target('command', keyloom_command, draw_command, plugin_link, plugins)
if adwaita_dep.found()
  alias_target('studio', studio, plugin_link, plugins)
endif
