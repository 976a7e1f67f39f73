// A unified diff in colour. frontends/display/diffs.py does the same for a terminal.
import { html } from "./vendor/preact-htm.js";
import { exact } from "./parts.js";

export const HUNK = /^@@ -[\d?]+(?:,(\d+))? \+[\d?]+(?:,(\d+))? @@/;
const TONES = { "+": "added", "-": "removed", "@": "muted", "\\": "muted" };

/** A hunk's lines are counted, since a removed line that begins with `-- ` looks like a file's header. */
export function tones(lines) {
  let [oldLeft, newLeft] = [0, 0];
  return lines.map((line) => {
    const hunk = line.match(HUNK);
    if (hunk) [oldLeft, newLeft] = [hunk[1] ?? 1, hunk[2] ?? 1].map(Number);
    else if (line.startsWith("diff ") || (oldLeft <= 0 && newLeft <= 0 && /^(---|\+\+\+) /.test(line))) {
      oldLeft = newLeft = 0;
      return "header";
    }
    if (/^[ -]/.test(line)) oldLeft -= 1;
    if (/^[ +]/.test(line)) newLeft -= 1;
    return TONES[line[0]] ?? "";
  });
}

/** `escape` spells out invisible characters. */
export function Diff({ patch, escape = exact }) {
  const lines = patch.replace(/\n$/, "").split("\n");
  return html`<pre class="diff" dir="ltr">${tones(lines).map((tone, n) => html`<div class=${tone}>${escape(lines[n]) || " "}</div>`)}</pre>`;
}
