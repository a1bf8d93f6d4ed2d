<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass">
    <file>canvas/sg-graph-view.ui</file>
    <file>color/sg-color-legend.ui</file>
    <file>common/sg-walk-list.ui</file>
    <file>diff/sg-changes-panel.ui</file>
    <file>diff/sg-diff-options.ui</file>
    <file>diff/sg-verdict-bar.ui</file>
    <file>drift/sg-drift-panel.ui</file>
    <file>executor/sg-argument-editor.ui</file>
    <file>executor/sg-breakpoint-row.ui</file>
    <file>executor/sg-executor-panel.ui</file>
    <file>executor/sg-phase-results.ui</file>
    <file>executor/sg-value-view.ui</file>
    <file>fold/sg-fold-bar.ui</file>
    <file>inspector/sg-inspector.ui</file>
    <file>listing/sg-listing-lines.ui</file>
    <file>listing/sg-listing-view.ui</file>
    <file>live/sg-live-banner.ui</file>
    <file>live/sg-live-button.ui</file>
    <file>live/sg-live-preferences.ui</file>
    <file>live/sg-live-tool.ui</file>
    <file>outline/sg-outline.ui</file>
    <file>phases/sg-phase-strip.ui</file>
    <file>rules/sg-rule-row.ui</file>
    <file>rules/sg-rules-panel.ui</file>
    <file>search/sg-search-bar.ui</file>
    <file>search/sg-search-results.ui</file>
    <file>size/sg-size-panel.ui</file>
    <file>size/sg-size-table.ui</file>
    <file>tabs/sg-pane.ui</file>
    <file>tensor/sg-input-row.ui</file>
    <file>tensor/sg-tensor-inputs.ui</file>
    <file>tensor/sg-tensor-view.ui</file>
    <file>trace/sg-trace-panel.ui</file>
    <file>trace/sg-trace-summary.ui</file>
    <file>trace/sg-trace-table.ui</file>
    <file>window/sg-preferences.ui</file>
    <file>window/sg-status-bar.ui</file>
    <file>window/sg-welcome.ui</file>
    <file>window/sg-window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/io.github.seaglass.Seaglass.svg">../data/icons/io.github.seaglass.Seaglass.svg</file>
  </gresource>
  <gresource prefix="/io/github/seaglass/Seaglass/icons/scalable/actions">
    <file alias="sg-breakpoint-symbolic.svg">executor/icons/sg-breakpoint-symbolic.svg</file>
    <file alias="sg-link-symbolic.svg">tabs/icons/sg-link-symbolic.svg</file>
    <file alias="sg-step-back-symbolic.svg">executor/icons/sg-step-back-symbolic.svg</file>
    <file alias="sg-step-into-symbolic.svg">executor/icons/sg-step-into-symbolic.svg</file>
    <file alias="sg-step-out-symbolic.svg">executor/icons/sg-step-out-symbolic.svg</file>
    <file alias="sg-step-over-symbolic.svg">executor/icons/sg-step-over-symbolic.svg</file>
  </gresource>
</gresources>
