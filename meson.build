project(
  'keyloom',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2', 'default_library=both'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')

api_version = '1'
api_name = 'keyloom-' + api_version
plugin_folder = get_option('libdir') / api_name / 'plugins'

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    '-fno-plt',
    '-fno-semantic-interposition',
    
  ),
  # Every instruction set must give the same bits.
  '-ffp-contract=off',
  '-fno-math-errno',
  # Values of every type share one block of memory.
  '-fno-strict-aliasing',
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Keyloom"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gmodule_dep = dependency('gmodule-no-export-2.0', include_type: 'system')
dl_dep = dependency('dl')
math_dep = cc.find_library('m', required: false)
# Only cglm's inline functions are used.
cglm_dep = dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true)
yaml_dep = dependency('yaml-0.1')

src_include = include_directories('src')

subdir('nodes')
subdir('src')
subdir('plugins')
subdir('docs')
install_data('data/keyloom.schema.json', install_dir: get_option('datadir') / api_name)
if get_option('tests') and not meson.is_subproject()
  subdir('tests')
endif
