# A project of its own: copy this folder to start a plugin.
project('wave', 'c')

keyloom = dependency('keyloom-1')

shared_module(
  'wave',
  'wave.c',
  name_prefix: '',
  dependencies: keyloom,
  install: true,
  install_dir: keyloom.get_variable('plugindir'),
)
