support = static_library('support', 'random-graph.c', 'support.c', dependencies: keyloom_dep)
support_dep = declare_dependency(link_with: support, include_directories: '.', dependencies: keyloom_dep)

# A locale with a decimal comma, for the test that saving does not depend on it.
test_depends = [keyloom_command]
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  test_depends += custom_target(output: 'de_DE', command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'])
endif

test_environment = environment({
  'LOCPATH': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'KEYLOOM_COMMAND': keyloom_command.full_path(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

foreach path : [
  'value/test-values',
  'curve/test-curves',
  'model/test-edits',
  'eval/test-laziness',
  'eval/test-instances',
  'eval/test-random',
  'eval/test-instruction-sets',
  'nodes/test-nodes',
  'nodes/test-descriptions',
  'io/test-load',
  'io/test-save',
  'cli/test-command',
]
  name = path.split('/test-')[1]
  test(
    name,
    executable('test-' + name, path + '.c', dependencies: support_dep),
    depends: test_depends,
    env: test_environment,
    protocol: 'tap',
    timeout: 300,
  )
endforeach

# An interpreter cannot load a library that needs a sanitizer's runtime.
python = find_program('/usr/bin/python3', 'python3', required: false)
has_gi = python.found() and run_command(python, '-c', 'import gi', check: false).returncode() == 0
if is_variable('keyloom_gir') and has_gi and get_option('b_sanitize') == 'none'
  library_folder = meson.project_build_root() / 'src'
  test(
    'bindings',
    python,
    args: files('bindings/test_bindings.py'),
    depends: keyloom_gir,
    env: {'GI_TYPELIB_PATH': library_folder, 'LD_LIBRARY_PATH': library_folder, 'G_DEBUG': 'fatal-warnings'},
  )
endif

subdir('bench')
