<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass/tensor">
    <file>sg-input-row.ui</file>
    <file>sg-tensor-inputs.ui</file>
    <file>sg-tensor-view.ui</file>
  </gresource>
</gresources>
