test_programs += {
  'listing': {'sources': files('test-listing.c')},
}
