<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass/live">
    <file>sg-live-banner.ui</file>
    <file>sg-live-button.ui</file>
    <file>sg-live-preferences.ui</file>
    <file>sg-live-tool.ui</file>
  </gresource>
</gresources>
