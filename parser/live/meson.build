parser_sources += files('sg-follower.c', 'sg-inbox.c', 'sg-listener.c', 'sg-receiver.c')
