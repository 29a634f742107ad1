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

alias_target('command', keyloom_command, plugin_link, plugins)
