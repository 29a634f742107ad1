install_man('keyloom.1')

gi_docgen = find_program('gi-docgen', required: get_option('reference').require(has_gir))
if gi_docgen.found()
  custom_target(
    input: [files('reference.toml'), keyloom_gir[0]],
    output: api_name,
    command: [
      gi_docgen, 'generate', '--quiet', '--fatal-warnings', '--no-namespace-dir',
      '--config=@INPUT0@', '--output-dir=@OUTPUT@', '@INPUT1@',
    ],
    install: true,
    install_dir: get_option('datadir') / 'doc',
  )
endif
