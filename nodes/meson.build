nodes_include = include_directories('.')

nodes_sources = files(
  'aim.c',
  'arithmetic.c',
  'clips.c',
  'color-interpolators.c',
  'conversions.c',
  'follow-path.c',
  'interpolators.c',
  'kernels/choose.c',
  'kernels/mix-lane.c',
  'kernels/mix-table.c',
  'kernels/mix.c',
  'kernels/track-lane.c',
  'kernels/tuple-classes.c',
  'logic.c',
  'look-at.c',
  'matrices.c',
  'meshes.c',
  'nodes.c',
  'on-surface.c',
  'oscillators.c',
  'properties.c',
  'rotations.c',
  'shake.c',
  'skeleton.c',
  'sources.c',
  'spaces.c',
  'track.c',
  'trigonometry.c',
  'two-bone-ik.c',
  'vectors.c',
)

# kernels/choose.c asks the CPU for the same features.
instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2']
  instruction_sets += {'avx2': avx2, 'avx512': avx2 + ['-mavx512f', '-mavx512dq', '-mavx512vl']}
endif

kernel_libraries = []
foreach name, flags : instruction_sets
  kernel_libraries += static_library(
    'kernels-' + name,
    'kernels/mix-tuple.c',
    'kernels/set.c',
    'kernels/track-segments.c',
    'kernels/track-tuple.c',
    'kernels/transform.c',
    c_args: flags + ['-DKL_SET=' + name],
    include_directories: src_include,
    dependencies: gio_dep,
    gnu_symbol_visibility: 'hidden',
  )
endforeach
