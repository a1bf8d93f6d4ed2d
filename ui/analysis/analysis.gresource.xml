<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass/analysis">
    <file>sg-analysis.ui</file>
    <file>sg-changes-page.ui</file>
    <file>sg-color-legend.ui</file>
    <file>sg-diff-options.ui</file>
    <file>sg-phase-strip.ui</file>
    <file>sg-search-bar.ui</file>
    <file>sg-search-results.ui</file>
    <file>sg-source-page.ui</file>
    <file>sg-verdict-bar.ui</file>
    <file>sg-walk-list.ui</file>
  </gresource>
</gresources>
