fs = import('fs')

support = static_library(
  'support',
  'graph/gadget.c',
  'play/stage.c',
  'random-animator.c',
  'random-clips.c',
  'random-graph.c',
  'support.c',
  include_directories: '.',
  dependencies: keyloom_dep,
)
support_dep = declare_dependency(link_with: support, include_directories: '.', dependencies: keyloom_dep)

# A locale with a decimal comma, for the test that saving does not depend on it.
test_depends = [keyloom_command, draw_command, plugin_link, plugins]
localedef = find_program('localedef', required: false)
if localedef.found() and fs.exists('/usr/share/i18n/locales/de_DE')
  test_depends += custom_target(output: 'de_DE', command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'])
endif

# The user's own plugins stay out of it.
test_environment = {
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'KEYLOOM_COMMAND': keyloom_command.full_path(),
  'KEYLOOM_PLUGIN_PATH': '',
  'LOCPATH': meson.current_build_dir(),
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'gtk/leaks.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'XDG_DATA_HOME': meson.current_build_dir(),
}

# Each test, with what it needs beyond the library.
c_tests = {
  'value/test-values': [],
  'curve/test-curves': [],
  'model/test-edits': [],
  'eval/test-laziness': [],
  'eval/test-instances': [],
  'eval/test-random': [],
  'eval/test-non-finite': [],
  'eval/test-threads': [],
  'eval/test-instruction-sets': [],
  'nodes/test-nodes': [],
  'nodes/test-descriptions': [],
  'nodes/test-procedural': [],
  'nodes/test-surface': [],
  'graph/test-properties': [],
  'graph/test-undo': [],
  'graph/test-graph-handlers': [],
  'graph/test-soak': [],
  'animate/test-keying': [],
  'animate/test-key-tools': [],
  'animate/test-parents': [],
  'animate/test-paths': [],
  'animate/test-pitfalls': [],
  'animate/test-use-cases': [],
  'play/test-player': [],
  'play/test-mixing': [],
  'play/test-packing': [],
  'play/test-extremes': [],
  'play/test-characters': [],
  'play/test-theater': [],
  'play/test-actions': [],
  'play/test-controller': [],
  'play/test-handlers': [],
  'io/test-clip-files': [],
  'io/test-load': [],
  'io/test-save': [],
  'cli/test-command': [],
}
if has_expression
  c_tests += {'plugins/test-expression': []}
endif
if draw_dep.found()
  c_tests += {'cli/test-pictures': dependency('cairo', include_type: 'system')}
endif
if has_traktor
  c_tests += {'plugins/test-traktor': []}
endif
if has_gltf
  models_dep = declare_dependency(sources: 'gltf/models.c', dependencies: json_dep)
  c_tests += {'gltf/test-gltf-import': models_dep, 'gltf/test-gltf-export': models_dep, 'io/test-models': []}
endif
subdir('fuzz')
has_plugins = has_expression and has_gltf and has_traktor
if has_plugins
  c_tests += {'fuzz/test-corpus': exercise_dep}
endif

has_screen = gtk_dep.found() and find_program('Xvfb', required: false).found()
has_screen = has_screen and find_program('xdotool', required: false).found()
if has_screen
  screen_needs = [keyloom_gtk_dep, dependency('gtk4-x11', include_type: 'system').partial_dependency(compile_args: true)]
  screen_dep = declare_dependency(
    link_with: static_library('screen', 'gtk/screen.c', dependencies: screen_needs),
    include_directories: '.',
    dependencies: screen_needs,
  )
  c_tests += {'gtk/test-clock': screen_dep, 'gtk/test-widgets': screen_dep}
  if adwaita_dep.found()
    leak_checks = '-DCHECKS_LEAKS=@0@'.format(get_option('b_sanitize').contains('address').to_int())
    c_tests += {'studio/test-studio': [screen_dep, studio_dep, declare_dependency(compile_args: leak_checks)]}
  endif
endif

# A sanitizer would report on GEGL's own modules, and cannot be loaded into an interpreter.
is_sanitized = get_option('b_sanitize') != 'none'
gegl_dep = dependency('gegl-0.4', required: false, include_type: 'system')
if gegl_dep.found() and not is_sanitized
  c_tests += {'graph/test-gegl': gegl_dep}
endif

threaded_tests = []
foreach path, needs : c_tests
  name = path.split('/test-')[1]
  program = executable('test-' + name, path + '.c', dependencies: [support_dep, needs])
  test(name, program, depends: test_depends, env: test_environment, protocol: 'tap', timeout: 300)
  if name in ['characters', 'descriptions', 'expression', 'instances', 'properties', 'surface', 'threads']
    threaded_tests += program
  endif
endforeach

subdir('races')

if is_shared
  subdir('plugins')
endif

python = find_program('/usr/bin/python3', 'python3', required: false)
has_gi = python.found() and run_command(python, '-c', 'import gi, numpy', check: false).returncode() == 0
if has_gir and has_gi and not is_sanitized
  library_folder = meson.project_build_root() / 'src'
  test(
    'bindings',
    python,
    args: files('bindings/test_bindings.py'),
    depends: keyloom_gir,
    env: {'GI_TYPELIB_PATH': library_folder, 'LD_LIBRARY_PATH': library_folder, 'G_DEBUG': 'fatal-warnings'},
  )
  test('packaging', python, args: files('packaging/test_packaging.py'), priority: 1, timeout: 900)
endif

# A sanitizer needs more address space than the limits' cap allows.
if python.found() and has_plugins and not is_sanitized
  test('format', python, args: files('io/test_format.py'), depends: test_depends, env: test_environment, timeout: 300)
  if get_option('optimization') in ['2', '3']
    limits = files('limits/test_limits.py')
    test('limits', python, args: limits, depends: test_depends, env: test_environment, suite: 'timed', timeout: 600)
  endif
endif

subdir('bench')
