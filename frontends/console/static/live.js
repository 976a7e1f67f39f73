// The page's line to the daemon: calls, pushes, and reads that keep themselves current.
import { useEffect, useRef, useState } from "./vendor/preact-htm.js";

const SILENCE_MS = 25_000;
/** Each message changes the fleet too, whose redraw should not hold up the message's own. */
const FLEET_LAG_MS = 80;
const listeners = new Set();

export const emit = (push) => listeners.forEach((listener) => listener(push));
export const toast = (text, bad = false) => emit({ push: "toast", text, bad });

export async function post(path, body, signal) {
  let response;
  try {
    response = await fetch(path, { method: body === undefined ? "GET" : "POST", body, signal });
  } catch {
    throw Object.assign(new Error("The console cannot be reached just now. Try again."), { code: "no-daemon" });
  }
  if (!response.ok) throw new Error(await response.text());
  if (response.headers.get("content-type").startsWith("audio/")) return response.blob();
  const { result, error } = await response.json();
  if (error) throw Object.assign(new Error(error.message), error);
  return result;
}

export const call = (op, args = {}, room, id) => post("call", JSON.stringify({ op, args, room, id }));

/** For a button: the result, or undefined after telling the person why not. */
export const attempt = (...request) => call(...request).catch((error) => void toast(error.message, true));

export function usePush(listener) {
  const latest = useRef();
  latest.current = listener;
  useEffect(() => {
    const forward = (push) => latest.current(push);
    listeners.add(forward);
    return () => listeners.delete(forward);
  }, []);
}

/** Runs `work` now and after each change to a topic: never twice at once, and always once more after the last. */
export function useRefresh(work, topics, key) {
  const again = useRef();
  useEffect(() => {
    const run = { current: true, busy: false, wanted: false };
    again.current = async () => {
      run.wanted = true;
      if (run.busy) return;
      run.busy = true;
      while (run.wanted && run.current) {
        run.wanted = false;
        await work(run).catch(() => {});
      }
      run.busy = false;
    };
    again.current();
    return () => (run.current = false);
  }, [key]);
  usePush(({ push, topic }) => {
    if (push !== "changed" || (topic && !topics.includes(topic))) return;
    if (topic === "sessions") setTimeout(() => again.current?.(), FLEET_LAG_MS);
    else again.current?.();
  });
}

/** A read's latest result, and why there is none if it was refused. An outage keeps what was there. */
export function useRead(op, args, topics, room) {
  const key = JSON.stringify([op, args, room]);
  const [read, setRead] = useState({});
  useRefresh(
    (run) =>
      call(op, args, room).then(
        (result) => run.current && setRead({ key, result }),
        (error) => run.current && error.code !== "no-daemon" && setRead({ key, error }),
      ),
    topics,
    key,
  );
  return read.key === key ? [read.result, read.error] : [];
}

/** Follows the fleet, and one room. The result is up, outage, lost or stopped. */
export function useConnection(room) {
  const [state, setState] = useState("up");
  useEffect(() => {
    let source, timer;
    const reopen = (ms) => {
      clearTimeout(timer);
      timer = setTimeout(open, ms);
    };
    const lose = () => {
      source.close();
      setState("lost");
      reopen(700);
    };
    function open() {
      source?.close();
      source = new EventSource(`events?${new URLSearchParams({ room: room ?? "" })}`);
      source.onerror = lose;
      source.onmessage = ({ data }) => {
        const push = JSON.parse(data);
        reopen(SILENCE_MS);
        if (push.push === "changed") setState("up");
        if (push.push === "outage" || push.push === "closing") setState("outage");
        if (push.push === "stopped" || push.restarting === false) {
          setState("stopped");
          clearTimeout(timer);
          source.close();
        }
        emit(push);
      };
    }
    open();
    addEventListener("offline", lose);
    return () => {
      removeEventListener("offline", lose);
      clearTimeout(timer);
      source.close();
    };
  }, [room]);
  return state;
}

/** State that outlasts a reload. */
export function useKept(key, initial, storage = sessionStorage) {
  const [, redraw] = useState();
  const kept = storage.getItem(key);
  const set = (value) => {
    try {
      storage.setItem(key, JSON.stringify(value));
    } catch {
      toast("This is too long for the browser to keep.", true);
    }
    redraw({});
  };
  return [kept === null ? initial : JSON.parse(kept), set];
}
