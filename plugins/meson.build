plugins = []

muparser_dep = dependency('muparser', required: get_option('expression'), include_type: 'system')
if muparser_dep.found() and is_shared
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

# The example is a project of its own. Building it here too lets the checkers see it.
if get_option('tests') and not meson.is_subproject()
  static_library('wave', 'example/wave.c', dependencies: keyloom_dep.partial_dependency(compile_args: true, includes: true, sources: true))
endif

alias_target('command', keyloom_command, plugin_link, plugins)
