"""Results as a table, and as a plot."""

import math
from html import escape

WIDTH, LABELS, LINE = 900, 530, 26


def table(rows):
    lines = ["| Measure | cosd | Beside | Ratio | Target |", "|---|---|---|---|---|"]
    for row in rows:
        bound = f"at most {row.most:.2g}" if row.most else f"at least {row.least}" if row.least else "none"
        verdict = ": **missed**" if (row.share or 0) > 1 else ""
        ours, theirs = (
            f"{_figure(each)} {row.unit}".replace(" /", "/").replace(" %", "%")
            for each in (row.ours, row.theirs)
        )
        lines.append(
            f"| {row.measure} | {ours} | {row.beside}: {theirs} | {_figure(row.ratio)} | {bound}{verdict} |"
        )
    return "\n".join(lines)


def plot(rows):
    """One bar for each target, as a share of what it allows."""
    rows = [row for row in rows if row.share is not None]
    height, unit = (
        LINE * (len(rows) + 2),
        (WIDTH - LABELS - 50) / math.ceil(max(row.share for row in rows) + 0.01),
    )
    parts = [f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>']
    for number, row in enumerate(rows, 1):
        y, end = LINE * number + 10, LABELS + row.share * unit
        label = row.measure.replace("`", "") + f" ({row.beside})" * (row.beside != "the target")
        parts += [
            f'<text x="{LABELS - 8}" y="{y + 13}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LABELS}" y="{y}" width="{end - LABELS:.0f}" height="18" '
            f'fill="{"#c8553d" if row.share > 1 else "#2a7f62"}"/>',
            f'<text x="{end + 5:.0f}" y="{y + 13}">{row.share:.2f}</text>',
        ]
    parts += [
        f'<path d="M{LABELS + unit:.0f} 28V{height - 10}" stroke="#333" stroke-dasharray="3"/>',
        f'<text x="{LABELS + unit:.0f}" y="20" text-anchor="middle">the target; shorter is better</text>',
    ]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
    head += 'font-family="sans-serif" font-size="12" fill="#222">'
    return "\n".join([head, *parts, "</svg>\n"])


def _figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
