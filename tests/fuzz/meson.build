exercise_dep = declare_dependency(sources: files('exercise.c'), dependencies: support_dep)

# Without the fuzzer, the checkers still see its target.
foreach reader, extension : {'scene': '.yaml', 'gltf': '.gltf', 'traktor': '.xdi'}
  extension_arg = '-DEXTENSION="@0@"'.format(extension)
  if get_option('fuzzers')
    executable('fuzz-' + reader, 'target.c', c_args: extension_arg, link_args: '-fsanitize=fuzzer', dependencies: exercise_dep)
  elif reader == 'scene'
    static_library('fuzz-target', 'target.c', c_args: extension_arg, dependencies: support_dep)
  endif
endforeach
