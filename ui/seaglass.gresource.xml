<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass">
    <file>canvas/sg-graph-view.ui</file>
    <file>inspector/sg-inspector.ui</file>
    <file>outline/sg-outline.ui</file>
    <file>sg-panel.ui</file>
    <file>sg-preferences.ui</file>
    <file>sg-status-bar.ui</file>
    <file>sg-welcome.ui</file>
    <file>sg-window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/io.github.seaglass.Seaglass.svg">../data/icons/io.github.seaglass.Seaglass.svg</file>
  </gresource>
</gresources>
