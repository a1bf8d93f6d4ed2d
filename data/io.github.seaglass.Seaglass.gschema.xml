<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="seaglass">
  <enum id="io.github.seaglass.Seaglass.Blocks">
    <value nick="off" value="0"/>
    <value nick="framed" value="1"/>
    <value nick="listed" value="2"/>
  </enum>
  <enum id="io.github.seaglass.Seaglass.Presentation">
    <value nick="drawing" value="0"/>
    <value nick="listing" value="1"/>
    <value nick="both" value="2"/>
  </enum>
  <enum id="io.github.seaglass.Seaglass.Engine">
    <value nick="auto" value="0"/>
    <value nick="dot" value="1"/>
    <value nick="layered" value="2"/>
  </enum>
  <enum id="io.github.seaglass.Seaglass.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>

  <schema id="io.github.seaglass.Seaglass" path="/io/github/seaglass/Seaglass/">
    <key name="window-width" type="i">
      <range min="1" max="32767"/>
      <default>1360</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="32767"/>
      <default>860</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="outline-width" type="i">
      <range min="0" max="32767"/>
      <default>220</default>
      <summary>Width of the outline</summary>
    </key>
    <key name="inspector-width" type="i">
      <range min="0" max="32767"/>
      <default>280</default>
      <summary>Width of the inspector</summary>
    </key>
    <key name="panel-height" type="i">
      <range min="0" max="32767"/>
      <default>230</default>
      <summary>Height of the bottom panel</summary>
    </key>
    <key name="show-outline" type="b">
      <default>true</default>
      <summary>Show the outline</summary>
    </key>
    <key name="show-inspector" type="b">
      <default>true</default>
      <summary>Show the inspector</summary>
    </key>
    <key name="show-minimap" type="b">
      <default>true</default>
      <summary>Show the minimap</summary>
    </key>
    <key name="style" enum="io.github.seaglass.Seaglass.Style">
      <default>'system'</default>
      <summary>Light or dark</summary>
    </key>
    <key name="export-light" type="b">
      <default>true</default>
      <summary>Export in light colours whatever the style</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of the files opened last</summary>
    </key>

    <key name="simplify" type="b">
      <default>true</default>
      <summary>Simplify graphs</summary>
    </key>
    <key name="hide-state" type="b">
      <default>true</default>
      <summary>Hide state nodes</summary>
    </key>
    <key name="hide-debug" type="b">
      <default>true</default>
      <summary>Hide debug instructions</summary>
    </key>
    <key name="show-chips" type="b">
      <default>true</default>
      <summary>Show constants and parameters as chips</summary>
    </key>
    <key name="hide-invisible" type="b">
      <default>true</default>
      <summary>Hide edges and nodes that their file calls invisible</summary>
    </key>
    <key name="hide-floating" type="b">
      <default>false</default>
      <summary>Hide floating nodes</summary>
    </key>
    <key name="skip-trivial" type="b">
      <default>false</default>
      <summary>Skip trivial Begin and End nodes</summary>
    </key>
    <key name="hide-pass-through" type="b">
      <default>false</default>
      <summary>Hide pass-through Pi nodes</summary>
    </key>
    <key name="blocks" enum="io.github.seaglass.Seaglass.Blocks">
      <default>'off'</default>
      <summary>How basic blocks are shown</summary>
    </key>
    <key name="presentation" enum="io.github.seaglass.Seaglass.Presentation">
      <default>'drawing'</default>
      <summary>Whether a graph is drawn, listed as text, or both</summary>
    </key>
    <key name="engine" enum="io.github.seaglass.Seaglass.Engine">
      <default>'auto'</default>
      <summary>Layout engine</summary>
    </key>
    <key name="cut-long-edges" type="b">
      <default>true</default>
      <summary>Cut very long edges in big graphs</summary>
    </key>

    <key name="skip-unchanged" type="b">
      <default>false</default>
      <summary>Step over the phases that changed nothing</summary>
    </key>
    <key name="resume" type="b">
      <default>true</default>
      <summary>Return to the last files and tabs when started without arguments</summary>
    </key>
    <key name="rules" type="s">
      <default>''</default>
      <summary>The user’s own rules, as the text of a rules file</summary>
    </key>
    <key name="source-folder" type="s">
      <default>''</default>
      <summary>Folder in which source files are sought</summary>
    </key>

    <key name="listen-port" type="i">
      <range min="1" max="65535"/>
      <default>4445</default>
      <summary>Port to listen on</summary>
    </key>
    <key name="c2-port" type="i">
      <range min="1" max="65535"/>
      <default>4444</default>
      <summary>Port to listen on for HotSpot’s C2</summary>
    </key>
    <key name="listen-address" type="s">
      <default>'127.0.0.1'</default>
      <summary>Address to listen on</summary>
      <description>Any but a loopback address lets other computers connect, without authentication.</description>
    </key>
    <key name="spool-limit" type="i">
      <range min="1" max="1024"/>
      <default>16</default>
      <summary>Disk space for received graphs, in GiB</summary>
    </key>
    <key name="follow-newest" type="b">
      <default>false</default>
      <summary>Show each graph as it arrives</summary>
    </key>
  </schema>
</schemalist>
