model_sources += files('sg-coloring.c')
