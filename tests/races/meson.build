glib_order = shared_module('glib-order', 'glib-order.c', dependencies: [gio_dep, dl_dep], build_by_default: false)
race = executable('race', 'race.c', dependencies: gio_dep, build_by_default: false)

# Otherwise only the checkers see those two.
if get_option('b_sanitize') != 'thread'
  subdir_done()
endif

race_environment = test_environment + {
  'KEYLOOM_THREADS': '4',
  'LD_PRELOAD': glib_order.full_path(),
  'TSAN_OPTIONS': 'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'suppressions.txt',
}
bake = ['bake', files('../../data/hero.yaml'), '--clip=attack', '--range=0:1', '--fps=3000', '-o', meson.current_build_dir() / 'hero.npy']

test('sees-a-race', race, env: race_environment, should_fail: true, suite: 'races')
test('bake', keyloom_command, args: bake, env: race_environment, suite: 'races')
foreach program : threaded_tests
  test(program.name(), program, env: race_environment, suite: 'races', timeout: 300)
endforeach
alias_target('races', glib_order, race, threaded_tests, test_depends)
