test_programs += {
  'bgv': {
    'sources': files(
      'sg-dump-test.c',
      'test-bgv.c',
      'test-bgv-damage.c',
      'test-bgv-format.c',
      'test-bgv-meaning.c',
    ),
  },
}
