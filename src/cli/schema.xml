<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/keyloom">
    <file>schema-base.json</file>
  </gresource>
</gresources>
