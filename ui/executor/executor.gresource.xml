<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass/executor">
    <file>sg-argument-editor.ui</file>
    <file>sg-breakpoint-row.ui</file>
    <file>sg-executor-panel.ui</file>
    <file>sg-phase-page.ui</file>
    <file>sg-run-list.ui</file>
    <file>sg-value-page.ui</file>
  </gresource>
  <gresource prefix="/io/github/seaglass/Seaglass/icons/scalable/actions">
    <file alias="sg-breakpoint-symbolic.svg">icons/sg-breakpoint-symbolic.svg</file>
    <file alias="sg-step-back-symbolic.svg">icons/sg-step-back-symbolic.svg</file>
    <file alias="sg-step-into-symbolic.svg">icons/sg-step-into-symbolic.svg</file>
    <file alias="sg-step-out-symbolic.svg">icons/sg-step-out-symbolic.svg</file>
    <file alias="sg-step-over-symbolic.svg">icons/sg-step-over-symbolic.svg</file>
  </gresource>
</gresources>
