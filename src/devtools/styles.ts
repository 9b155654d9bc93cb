/** The colors follow the page's `color-scheme`. */
export const STYLES = `
:host { position: fixed; inset: auto 0 0 auto; z-index: 2147483000; }
:host([data-a2ui-devtools='open']) { top: 0; width: min(28rem, 100vw); }
* { box-sizing: border-box; }
aside, .launcher {
  --line: color-mix(in srgb, CanvasText 14%, transparent);
  --fill: color-mix(in srgb, CanvasText 6%, transparent);
  --muted: color-mix(in srgb, CanvasText 66%, Canvas);
  --blue: color-mix(in oklab, #2f6df6 68%, CanvasText);
  --green: color-mix(in oklab, #16a34a 68%, CanvasText);
  --amber: color-mix(in oklab, #d97706 68%, CanvasText);
  --red: color-mix(in oklab, #f0222e 70%, CanvasText);
  background: Canvas; color: CanvasText; direction: ltr; text-align: left;
  font: 13px/1.45 system-ui, sans-serif;
}
aside { position: relative; display: flex; flex-direction: column; height: 100%; border-left: 1px solid var(--line); }
button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: inherit; cursor: pointer; }
:focus-visible { outline: 2px solid var(--blue); outline-offset: -2px; }
.launcher {
  position: absolute; right: 12px; bottom: 12px; padding: 6px 12px; white-space: nowrap;
  border: 1px solid var(--line); border-radius: 16px; box-shadow: 0 2px 8px #0002;
}
.bar { display: flex; justify-content: space-between; padding: 0 4px; border-bottom: 1px solid var(--line); }
.bar button { padding: 10px 9px; color: var(--muted); font-weight: 500; }
.bar button:hover { color: inherit; }
.bar > button { padding: 0 10px; font-size: 20px; }
[role='tablist'] { display: flex; overflow-x: auto; }
.bar [aria-selected='true'] { color: inherit; box-shadow: 0 -2px var(--blue) inset; }
[role='tabpanel'] { flex: 1; min-height: 0; padding: 8px; overflow: auto; }
.clear { display: block; margin-left: auto; padding: 3px 8px; color: var(--blue); }
p { margin: 8px; color: var(--muted); }
ul { margin: 0; padding: 0; list-style: none; }
li > * {
  position: relative; display: block; width: 100%; min-width: 12em; min-height: 24px; padding: 3px 6px 3px 20px;
  border-radius: 4px; overflow-wrap: anywhere; user-select: text;
  font: 12px/18px ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
li > button:hover { background: var(--fill); }
li > button:not([aria-expanded]) { color: var(--blue); }
li > [aria-expanded]::before {
  content: ''; position: absolute; top: 9px; left: 6px; width: 5px; height: 5px;
  border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg;
}
li > [aria-expanded='true']::before { top: 7px; rotate: 45deg; }
b { font-weight: 500; }
small { color: var(--muted); font-size: inherit; }
time { float: right; margin-left: 8px; color: var(--muted); }
code { color: var(--blue); font: inherit; }
code[data-type='string'] { color: var(--green); }
code[data-type='secret'] { color: var(--muted); }
li span { display: block; margin-bottom: 4px; font: 13px/1.45 system-ui, sans-serif; }
[data-variant] b { font-weight: 600; }
[data-variant='error'] b { color: var(--red); }
[data-variant='warning'] b { color: var(--amber); }
[data-variant='ok'] b { color: var(--green); }
[data-variant='sent'] b { color: var(--blue); }
[data-variant='sent'] b::before { content: '↑ ' / 'Sent '; }
[data-variant='received'] b::before { content: '↓ ' / 'Received '; }
@media (forced-colors: active) { [aria-selected='true'] { text-decoration: underline; } }
`;
