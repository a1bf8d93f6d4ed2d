# The commands and options come from --help, so the programs must be able to run here.
man_pages = []
if meson.can_run_host_binaries()
  foreach name, program : {'seaglass': seaglass, 'seaglass-cli': seaglass_cli}
    man_pages += custom_target(
      input: name + '.1.in',
      output: name + '.1',
      command: [find_program('../../build-aux/make-man-page.py'), '@INPUT@', program, '@OUTPUT@'],
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endforeach
endif
