test_plugins = [shared_module('sound', 'sound.c', name_prefix: '', dependencies: keyloom_dep)]
foreach fault : ['clashing', 'foreign', 'mismatched', 'unresolved']
  test_plugins += shared_module(fault, 'faulty.c', name_prefix: '', c_args: '-DFAULT_' + fault, dependencies: keyloom_dep)
endforeach

test(
  'plugins',
  executable('test-plugins', 'test-plugins.c', dependencies: support_dep),
  depends: test_plugins,
  env: test_environment + {'KEYLOOM_PLUGIN_PATH': '@0@:@0@'.format(meson.current_build_dir())},
  protocol: 'tap',
)
