// Hold to talk, and hear the reply. Both are worked out on this machine.
import { html, useEffect, useRef, useState } from "./vendor/preact-htm.js";
import { attempt, post, toast } from "./live.js";
import { isTyping, useListener } from "./parts.js";

const SHORTEST_MS = 250;
const LABELS = { idle: "Hold to talk", listening: "Listening…", hearing: "Working it out…", speaking: "Speaking…" };

function play(sound, signal) {
  const audio = new Audio(URL.createObjectURL(sound));
  return new Promise((resolve, reject) => {
    audio.onended = resolve;
    audio.onerror = () => reject(new Error("The reply could not be played."));
    signal.addEventListener("abort", () => resolve(audio.pause()));
    audio.play().catch(reject);
  }).finally(() => URL.revokeObjectURL(audio.src));
}

/** Each sentence is made while the one before it plays. */
async function speak(text, signal) {
  const sentences = await post("sentences", JSON.stringify(text), signal);
  const make = (n) => n < sentences.length && post("speak", JSON.stringify(sentences[n]), signal).catch((error) => error);
  for (let n = 0, next = make(0); next && !signal.aborted; ) {
    const sound = await next;
    if (sound instanceof Error) throw sound;
    next = make(++n);
    await play(sound, signal);
  }
}

export function Voice({ missing, entries }) {
  const [state, setState] = useState("idle");
  const [task, setTask] = useState();
  const now = useRef({}).current;
  const reply = task && entries.find((entry) => entry.task === task && entry.kind === "reply");

  useEffect(() => {
    if (!reply || now.held) return;
    const { signal } = (now.speech = new AbortController());
    setState("speaking");
    speak(reply.text || "That did not work.", signal)
      .catch((error) => signal.aborted || toast(error.message, true))
      .finally(() => signal.aborted || setState("idle"));
  }, [reply?.id]);
  useEffect(() => () => ((now.left = true), now.speech?.abort(), release()), []);

  async function press() {
    if (missing) return toast(missing);
    if (now.held) return;
    const hold = (now.held = {});
    now.speech?.abort();
    setTask();
    setState("idle");
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {});
    const close = () => microphone?.getTracks().forEach((track) => track.stop());
    if (!microphone) toast("The browser gives no microphone. Allow it for this page.", true);
    if (!microphone || now.held !== hold) return close();
    const began = performance.now();
    hold.recorder = new MediaRecorder(microphone);
    hold.recorder.ondataavailable = ({ data }) => {
      close();
      if (now.left || performance.now() - began < SHORTEST_MS) setState("idle");
      else hear(data);
    };
    hold.recorder.start();
    setState("listening");
  }
  function release() {
    now.held?.recorder?.stop();
    now.held = undefined;
  }
  async function hear(recording) {
    setState("hearing");
    const text = await post("hear", recording).catch((error) => void toast(error.message, true));
    if (text === "") toast("Nothing was heard.");
    setTask(text && (await attempt("chief.say", { text, press: true }))?.task);
    setState((was) => (was === "hearing" ? "idle" : was));
  }

  const isTalkKey = (event) => event.key === " " && !isTyping(event) && !event.target.closest("a, summary, button:not(.talk-button)");
  useListener("keydown", (event) => isTalkKey(event) && (event.preventDefault(), event.repeat || press()));
  useListener("keyup", (event) => event.key === " " && release());
  useListener("pointerup", release);
  useListener("pointercancel", release);
  useListener("blur", release);
  return html`
    <button type="button" class="talk-button ${state}" title=${missing || "Or hold the space bar"} onPointerDown=${press} onContextMenu=${(event) => event.preventDefault()}>
      ${missing ? "Get voice" : LABELS[state]}
    </button>`;
}
