datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

desktop_files = [
  i18n.merge_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: po_dir,
    install: true,
    install_dir: datadir / 'applications',
  ),
  i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: po_dir,
    install: true,
    install_dir: datadir / 'metainfo',
  ),
  i18n.merge_file(
    input: app_id + '.mime.xml.in',
    output: app_id + '.xml',
    po_dir: po_dir,
    install: true,
    install_dir: datadir / 'mime/packages',
  ),
]

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

manual = custom_target(
  output: 'manual',
  depfile: 'manual.d',
  command: [
    find_program('../build-aux/make-manual.py'), find_program('cmark-gfm'),
    meson.project_source_root(), '@OUTPUT@', '@DEPFILE@',
  ],
  install: true,
  install_dir: datadir / 'seaglass',
)

subdir('completion')
subdir('samples')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
