codec_dep = declare_dependency(dependencies: gio_dep, include_directories: root_inc)
