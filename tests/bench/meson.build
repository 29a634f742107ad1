keyloom_bench = executable(
  'keyloom-bench',
  'crowd.c',
  'curves.c',
  'directing.c',
  'keys.c',
  'main.c',
  'rig.c',
  'scaling.c',
  'skeletons.c',
  'surface.c',
  'theater.c',
  'variety.c',
  dependencies: [keyloom_dep, cglm_dep],
)
bench_targets = [keyloom_bench, keyloom_command, plugin_link, plugins]

gstreamer_dep = dependency('gstreamer-controller-1.0', required: false, include_type: 'system')
if gstreamer_dep.found()
  bench_targets += executable('keyloom-binding', 'binding.c', dependencies: [keyloom_dep, gstreamer_dep])
endif
if has_screen and adwaita_dep.found()
  bench_targets += executable('keyloom-redraw', 'redraw.c', dependencies: [screen_dep, studio_dep])
endif
if has_gir
  bench_targets += keyloom_gir[1]
endif

alias_target('bench', bench_targets)
