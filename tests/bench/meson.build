keyloom_bench = executable(
  'keyloom-bench',
  'curves.c',
  'main.c',
  'rig.c',
  'skeletons.c',
  dependencies: [keyloom_dep, cglm_dep],
)
