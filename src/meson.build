# What language bindings see.
api_headers = files(
  'value/kl-easing.h',
  'value/kl-error.h',
  'value/kl-mesh.h',
  'value/kl-rate.h',
  'value/kl-value.h',
  'curve/kl-key.h',
  'node/kl-host-types.h',
  'node/kl-node-builder.h',
  'node/kl-node-type.h',
  'node/kl-registry.h',
  'model/kl-change.h',
  'model/kl-node.h',
  'model/kl-track.h',
  'eval/kl-instance.h',
  'eval/kl-request.h',
  'graph/kl-graph.h',
  'graph/kl-library.h',
  'graph/kl-properties.h',
  'io/kl-scene.h',
)

# What only C can use.
c_headers = files(
  'keyloom.h',
  'keyloom-plugin.h',
  'value/kl-api.h',
  'value/kl-geometry.h',
  'value/kl-space.h',
  'value/kl-syntax.h',
  'value/kl-value-type.h',
  'curve/kl-interpolation.h',
  'node/kl-batch.h',
  'node/kl-node-info.h',
  'node/kl-plugin.h',
)

library_sources = files(
  'value/kl-affine.c',
  'value/kl-data.c',
  'value/kl-easing.c',
  'value/kl-error.c',
  'value/kl-gtypes.c',
  'value/kl-mesh-normals.c',
  'value/kl-mesh-tree.c',
  'value/kl-mesh-type.c',
  'value/kl-mesh.c',
  'value/kl-number.c',
  'value/kl-print.c',
  'value/kl-quat.c',
  'value/kl-rate.c',
  'value/kl-space.c',
  'value/kl-syntax.c',
  'value/kl-types-basic.c',
  'value/kl-types-geometry.c',
  'value/kl-value.c',
  'value/kl-words.c',
  'curve/kl-cursor.c',
  'curve/kl-curve.c',
  'curve/kl-interpolation.c',
  'curve/kl-key.c',
  'curve/kl-keys.c',
  'curve/kl-segment.c',
  'node/kl-host-types.c',
  'node/kl-interpolator.c',
  'node/kl-node-builder.c',
  'node/kl-node-type.c',
  'node/kl-plugins.c',
  'node/kl-registry.c',
  'node/kl-resolve.c',
  'model/kl-change.c',
  'model/kl-cycle.c',
  'model/kl-edit.c',
  'model/kl-model.c',
  'model/kl-node-ports.c',
  'model/kl-node.c',
  'model/kl-port.c',
  'model/kl-track.c',
  'eval/kl-chunk.c',
  'eval/kl-compile.c',
  'eval/kl-evict.c',
  'eval/kl-instance.c',
  'eval/kl-link.c',
  'eval/kl-override.c',
  'eval/kl-pin.c',
  'eval/kl-plan.c',
  'eval/kl-request.c',
  'eval/kl-run.c',
  'eval/kl-scheduler.c',
  'eval/kl-store.c',
  'graph/kl-binder.c',
  'graph/kl-binding.c',
  'graph/kl-graph.c',
  'graph/kl-hosts.c',
  'graph/kl-library.c',
  'graph/kl-live.c',
  'graph/kl-objects.c',
  'graph/kl-properties.c',
  'io/kl-comments.c',
  'io/kl-fields.c',
  'io/kl-files.c',
  'io/kl-load.c',
  'io/kl-pool.c',
  'io/kl-save.c',
  'io/kl-spell-keys.c',
  'io/kl-spell.c',
  'io/kl-text.c',
  'io/kl-wires.c',
  'io/kl-yaml-read.c',
  'io/kl-yaml-write.c',
)

install_headers(api_headers, c_headers, subdir: api_name, preserve_path: true)

enums = gnome.mkenums_simple(
  'kl-enums',
  sources: ['value/kl-easing.h', 'value/kl-error.h', 'value/kl-value.h', 'curve/kl-key.h', 'model/kl-change.h'],
  header_prefix: '#include "value/kl-api.h"',
  decorator: 'KL_API',
  install_header: true,
  install_dir: get_option('includedir') / api_name,
)

keyloom_library = library(
  api_name,
  library_sources,
  nodes_sources,
  enums,
  c_args: '-DKL_VERSION="@0@"'.format(meson.project_version()),
  # The generated enum types name their headers without a folder.
  include_directories: [nodes_include, 'value', 'curve', 'model'],
  link_whole: kernel_libraries,
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  dependencies: [gio_dep, gmodule_dep, dl_dep, math_dep, cglm_dep, yaml_dep],
  gnu_symbol_visibility: 'hidden',
  soversion: 0,
  install: true,
)
is_shared = get_option('default_library') != 'static'

keyloom_dep = declare_dependency(
  sources: enums[1],
  include_directories: src_include,
  link_with: keyloom_library,
  dependencies: [gio_dep, math_dep],
)
meson.override_dependency(api_name, keyloom_dep)

import('pkgconfig').generate(
  keyloom_library,
  name: 'Keyloom',
  filebase: api_name,
  description: 'A dataflow animation engine',
  subdirs: api_name,
  requires: gio_dep,
  libraries: math_dep,
  variables: {'plugindir': '${libdir}' / api_name / 'plugins'},
)

scanner = find_program('g-ir-scanner', required: get_option('introspection'))
has_gir = scanner.found() and is_shared and not (meson.is_subproject() and get_option('introspection').auto())
if has_gir
  keyloom_gir = gnome.generate_gir(
    keyloom_library,
    sources: [api_headers, library_sources, enums],
    namespace: 'Keyloom',
    nsversion: api_version,
    identifier_prefix: 'Kl',
    symbol_prefix: 'kl',
    header: 'keyloom.h',
    includes: 'Gio-2.0',
    export_packages: api_name,
    extra_args: ['--quiet', '--warn-all'],
    fatal_warnings: true,
    install: true,
  )
endif

keyloom_command = executable(
  'keyloom',
  'cli/check.c',
  'cli/common.c',
  'cli/eval.c',
  'cli/format-columns.c',
  'cli/format-jsonl.c',
  'cli/format-table.c',
  'cli/main.c',
  'cli/nodes.c',
  'cli/output.c',
  'cli/times.c',
  dependencies: keyloom_dep,
  install: true,
  install_rpath: get_option('prefix') / get_option('libdir'),
)
meson.override_find_program('keyloom', keyloom_command)

# The library looks for plugins beside itself, in the build folder too.
plugin_link = custom_target(output: api_name, command: ['ln', '-sfn', '..', '@OUTPUT@'], build_by_default: true)
