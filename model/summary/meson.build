model_sources += files('sg-summary.c')
