scene_dep = declare_dependency(
  link_with: static_library('scene', 'parts.c', 'poser.c', 'scene.c', dependencies: keyloom_dep, gnu_symbol_visibility: 'hidden'),
  dependencies: keyloom_dep,
)

# A host that takes Keyloom as a subproject builds the pictures and the widgets only if it asks.
pictures = get_option('pictures').disable_auto_if(meson.is_subproject())
draw_dep = dependency('pangocairo', version: '>= 1.50', required: pictures, include_type: 'system')
if draw_dep.found()
  draw_needs = [scene_dep, draw_dep]
  draw_dep = declare_dependency(
    link_with: static_library('draw', 'axis.c', 'camera.c', 'curve.c', 'hairlines.c', 'pen.c', 'stage.c', dependencies: draw_needs, gnu_symbol_visibility: 'hidden'),
    dependencies: draw_needs,
  )
endif
