<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass/trace">
    <file>sg-trace-panel.ui</file>
    <file>sg-trace-summary.ui</file>
    <file>sg-trace-table.ui</file>
  </gresource>
</gresources>
