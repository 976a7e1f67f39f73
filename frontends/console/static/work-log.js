// This module reads the members' work, and merges it with a timeline as frontends/work_log/rows.py does.
import { useState } from "./vendor/preact-htm.js";
import { call, useRefresh } from "./live.js";

const number = (id) => +id.slice(1);
const byPosition = (one, other) => one.after - other.after || number(one.id) - number(other.id);

/** Returns the items that `filter` selects, in order, and keeps them current. It waits while `filter` is falsy. */
export function useWork(room, filter) {
  const [items, setItems] = useState([]);
  async function catchUp(run) {
    if (!room || !filter) return;
    run.items ??= new Map();
    let isChanged = run.since === undefined;
    for (let more = true; more; ) {
      const latest = Boolean(filter.latest) && run.since === undefined;
      const page = await call("room.work", { ...filter, latest, since: run.since }, room);
      page.items.forEach((item) => run.items.set(item.id, item));
      isChanged ||= page.items.length > 0;
      run.since = page.cursor;
      more = page.more && !latest;
    }
    if (run.current && isChanged) setItems([...run.items.values()].sort(byPosition));
  }
  useRefresh(catchUp, ["work"], JSON.stringify([room, filter]));
  return items;
}

const isOpen = ({ entry, items }) =>
  ![entry.outcome, ...items.filter((item) => item.kind === "output").map((item) => item.status)].some((end) => ["completed", "failed", "refused", "cancelled"].includes(end));

/** Returns rows of `{key, entry, items}`. A call that failed has two entries, and gets one row. */
export function rowsOf(entries, items) {
  const rows = [];
  const calls = new Map();
  const askedAt = new Map();
  let next = 0;
  function placeItemsBefore(end) {
    for (; next < items.length && items[next].after < end; next += 1) {
      const item = items[next];
      if (item.kind === "todo" && !item.lines) continue; // The list was cleared.
      const row = item.call && calls.get(`${item.member} ${item.call}`);
      // A change must not be shown above the approval that allowed it.
      if (row && !(item.kind === "diff" && askedAt.get(item.member) > number(row.key))) row.items.push(item);
      else rows.push({ key: item.id, items: [item] });
    }
  }
  for (const entry of entries) {
    placeItemsBefore(number(entry.id));
    const row = { key: entry.id, entry, items: [] };
    rows.push(row);
    if (entry.kind === "ask") askedAt.set(entry.from, number(entry.id));
    if (entry.kind !== "tool" || !entry.call) continue;
    const start = calls.get(`${entry.from} ${entry.call}`);
    if (start && entry.outcome === "failed" && isOpen(start)) [start.isSuperseded, row.items] = [true, start.items];
    calls.set(`${entry.from} ${entry.call}`, row);
  }
  placeItemsBefore(Infinity);
  return rows.filter((row) => !row.isSuperseded);
}

export const isWork = (row) => !row.entry || row.entry.kind === "tool";
