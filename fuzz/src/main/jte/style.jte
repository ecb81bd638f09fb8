@raw<style>
:root {
  --page: #f6f7f9; --panel: #fff; --well: #f1f3f6; --edge: #dde1e7; --ink: #1b2028; --quiet: #5d6674;
  --red: #c62836; --amber: #9a6200; --green: #1a7a3e; --blue: #2160c4;
  --red-wash: #fdebec; --amber-wash: #fff4d9; --green-wash: #e4f6e9;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --panel: #191d24; --well: #222730; --edge: #303742; --ink: #e4e8ee; --quiet: #99a3b2;
    --red: #ff7b84; --amber: #e6b450; --green: #5fd08a; --blue: #74a9ff;
    --red-wash: #3b1f24; --amber-wash: #362c14; --green-wash: #173322;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 1180px; margin: 0 auto; padding: 24px clamp(12px, 3vw, 32px); background: var(--page);
  color: var(--ink); font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 2px 0 0; color: var(--tone); font-size: 30px; line-height: 1.2; }
h2 { margin: 28px 0 10px; color: var(--tone); font-size: 18px; }
h2::first-letter { text-transform: uppercase; }
h3 { margin: 14px 0 6px; font-size: 13px; }
p { margin: 6px 0; }
a { color: var(--blue); }
code, pre, dd { font: 12px/1.55 var(--mono); }
footer { margin: 28px 0 0; font-size: 12px; }
.quiet { color: var(--quiet); font-weight: normal; }
.brand { margin: 0; font-weight: bold; }
.brand span { margin-left: 8px; color: var(--quiet); font-weight: normal; }
.new { --tone: var(--red); } .old { --tone: var(--amber); }
.known { --tone: var(--blue); } .fixed { --tone: var(--green); }
.added { background: var(--green-wash); } .removed { background: var(--red-wash); }

.panel, .tiles > * { border: 1px solid var(--edge); border-radius: 8px; background: var(--panel); }
.panel { margin: 0 0 8px; padding: 10px 16px; min-width: 0; }
.panel > h3:first-child { margin-top: 2px; }
.scroll { overflow-x: auto; }
.grid { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)); gap: 0 8px; }
.charts { grid-template-columns: repeat(auto-fit, minmax(min(100%, 280px), 1fr)); }
.tiles { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 16px; }
.tiles > * { flex: 1 1 auto; padding: 8px 14px; color: var(--quiet); text-decoration: none; white-space: nowrap; }
.tiles b { display: block; font-size: 22px; line-height: 1.3; }
.tiles a b { color: var(--tone, var(--ink)); }
.warnings { margin: 10px 0 0; padding: 8px 14px 8px 30px; border-radius: 8px; background: var(--amber-wash); }

.unexamined { padding-left: 14px; }
.subject { margin: 2px 0; }

:focus-visible { outline: 2px solid var(--blue); outline-offset: 2px; }
summary { cursor: pointer; }
.anchor { padding: 0 6px; text-decoration: none; }
.tag { padding: 0 6px; border-radius: 4px; background: var(--well); font: inherit; white-space: nowrap; }
summary span { float: right; margin-left: 16px; font-size: 13px; }
summary::after { content: ""; display: block; clear: both; }
.finding { border-left: 4px solid var(--tone); }
.more > summary { padding: 4px 20px 10px; color: var(--blue); }
.values { display: flex; flex-wrap: wrap; gap: 8px; margin: 12px 0 0; }
.values > div { flex: 1 1 220px; padding: 6px 12px; border-radius: 6px; }
.values > div:not([class]), pre, .command { background: var(--well); }
dt { color: var(--quiet); font-size: 12px; }
dd { margin: 0; }
.listings { display: flex; flex-wrap: wrap; gap: 0 8px; }
.listings > div { display: flex; flex: 1 1 auto; flex-direction: column; min-width: 0; max-width: 100%; }
pre { flex: 1; margin: 0; padding: 8px 12px; border-radius: 6px; max-height: 420px; overflow: auto; }
.diff { display: grid; padding: 8px 0; }
.diff span { padding: 0 12px; }
.command { display: flex; align-items: center; gap: 12px; padding: 5px 5px 5px 12px; border-radius: 6px; }
.command code { flex: 1; user-select: all; }
button {
  padding: 3px 12px; border: 1px solid var(--edge); border-radius: 5px; background: var(--panel);
  color: inherit; font: inherit; cursor: pointer; white-space: nowrap;
}
.links { margin-top: 10px; font-size: 13px; }
.links a { display: inline-block; margin-right: 10px; }

table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
.bars, .parts { width: 100%; }
.bars td, .parts td, .parts th { padding: 2px 0 2px 14px; text-align: right; white-space: nowrap; }
.bars td:first-child, .parts :is(td, th):first-child { padding-left: 0; text-align: left; white-space: normal; }
.bars td:last-child { width: 25%; }
.bars i { display: block; height: 8px; border-radius: 2px; background: var(--blue); }
.reason { margin: 4px 0; }
.reason > span { float: right; margin-left: 16px; }
.reason .bars { margin: 4px 0 10px; }
.reason, .reason summary span { font: 12px/1.55 var(--mono); }
.parts th { color: var(--quiet); font-weight: normal; }
.parts td { padding-block: 5px; border-top: 1px solid var(--edge); }
.parts td:first-child { min-width: 14em; }
.parts em { color: var(--amber); }
.names code { display: inline-block; margin: 2px 0; padding: 0 6px; border-radius: 4px; background: var(--well); }

svg { display: block; width: 100%; max-height: 220px; }
svg line { stroke: var(--edge); }
svg text { fill: var(--quiet); font-size: 11px; }
polyline { fill: none; stroke: var(--c); stroke-width: 2; stroke-linejoin: round; }
.key { display: inline-block; width: 11px; height: 11px; margin-right: 7px; border-radius: 2px; background: var(--c); }
.c0 { --c: var(--blue); } .c1 { --c: #e07b1a; } .c2 { --c: #1f9e89; } .c3 { --c: #c24fa8; }
.c4 { --c: #8b6fe0; } .c5 { --c: #97a01f; } .c6 { --c: #e0566b; } .c7 { --c: #7d8794; }

.map { max-height: 75vh; overflow: auto; }
.map table { border-collapse: separate; border-spacing: 1px; font: 11px/1.6 var(--mono); }
.map th { padding: 0; font-weight: normal; }
.map thead, .map th[scope=row] { position: sticky; background: var(--panel); }
.map thead { top: 0; z-index: 1; }
.map th[scope=col] { padding-bottom: 3px; vertical-align: bottom; white-space: nowrap; }
.map th span { writing-mode: vertical-rl; rotate: 180deg; }
.map th[scope=row] { left: 0; min-width: min(230px, 36vw); padding-right: 6px; text-align: right; }
.map td { min-width: 34px; padding: 0 2px; border-radius: 2px; background: var(--c); text-align: center; white-space: nowrap; }
.h0 { --c: var(--well); }
.h1, .h2, .h3, .h4, .h5, .h6 { --c: color-mix(in srgb, var(--blue) var(--heat), var(--well)); }
.h1 { --heat: 9%; } .h2 { --heat: 17%; } .h3 { --heat: 25%; }
.h4 { --heat: 33%; } .h5 { --heat: 41%; } .h6 { --heat: 49%; }
</style>@endraw
