<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/seaglass/Seaglass/markv">
    <file>shaders.model</file>
  </gresource>
</gresources>
