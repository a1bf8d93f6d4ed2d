# Built into the model's library, which everything but the codec links.
util_sources = files(
  'sg-atomic-file.c',
  'sg-child.c',
  'sg-error.c',
  'sg-inputs.c',
  'sg-json-writer.c',
  'sg-memory.c',
  'sg-parallel.c',
  'sg-paths.c',
  'sg-text.c',
)

# For the programs that run Graphviz.
confine_dep = declare_dependency(
  sources: files('sg-confine.c'),
  # Sanitizers reserve more memory than they allow themselves.
  compile_args: get_option('b_sanitize') == 'none' ? [] : ['-DSG_IS_SANITIZED'],
  dependencies: gio_dep,
  include_directories: root_inc,
)
