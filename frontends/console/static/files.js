// Attached files: choosing, pasting and dropping them in the composer, and showing them in the timeline.
import { html, useRef, useState } from "./vendor/preact-htm.js";
import { call, toast, useKept } from "./live.js";
import { Name, printable, useListener } from "./parts.js";

// These match protocol/limits.py.
const MOST_FILES = 10;
const MOST_BYTES = 25 * 2 ** 20;
const PART_BYTES = 2 ** 20;

const sizeInWords = (size) => (size < 1024 ? `${size} B` : size < 2 ** 20 ? `${+(size / 1024).toFixed(1)} KiB` : `${+(size / 2 ** 20).toFixed(1)} MiB`);
const address = (file, room, query) => `files/${file.id}?${new URLSearchParams({ room, ...query })}`;

const base64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(new Error("It cannot be read. If it is a folder, attach its files, or an archive of it."));
    reader.readAsDataURL(blob);
  });

async function upload(file, key) {
  if (!file.size) throw new Error("It is empty, or a folder. Attach a file that has content.");
  if (file.size > MOST_BYTES) throw new Error(`It has ${sizeInWords(file.size)}, and the limit is ${sizeInWords(MOST_BYTES)}.`);
  for (let offset = 0; offset < file.size; offset += PART_BYTES) {
    const stored = await call("file.put", { key, name: file.name, size: file.size, offset, data: await base64(file.slice(offset, offset + PART_BYTES)) });
    if (stored) return stored;
  }
}

/** A draft's files. Each is uploaded as it is added, so its check shows before the message is sent. */
export function useAttachments(place, onChange) {
  const [kept, keep] = useKept(`files ${place}`, []);
  const state = useRef({ items: kept }).current;
  const set = (items) => keep((state.items = items).filter((item) => item.file));
  const remove = (keys) => set(state.items.filter((item) => !keys.includes(item.key)));

  function add(files) {
    if (state.items.length + files.length > MOST_FILES) return toast(`A message takes at most ${MOST_FILES} files. Send the rest in another, or as one archive.`, true);
    const added = [...files].map((file) => {
      const key = crypto.randomUUID();
      const done = upload(file, key).then(
        (stored) => (set(state.items.map((item) => (item.key === key ? { key, file: stored } : item))), true),
        (error) => (remove([key]), toast(`${printable(file.name)} was not attached. ${error.message}`, true), false),
      );
      return { key, name: file.name, done };
    });
    set([...state.items, ...added]);
    onChange();
  }
  return {
    items: state.items,
    add,
    remove: (key) => (remove([key]), onChange()),
    forget: remove,
    /** The keys, once every upload has ended. It is undefined if one failed, so that no message goes without its file. */
    async keys() {
      const stored = await Promise.all(state.items.map((item) => item.done ?? true));
      return stored.every(Boolean) ? state.items.filter((item) => item.file).map((item) => item.key) : undefined;
    },
  };
}

function Facts({ file, children }) {
  const about = file.gone ? "Gone: it has expired or was removed." : [sizeInWords(file.size), file.note && `It ${file.note}.`].filter(Boolean).join(" · ");
  return html`<span class="facts grow">${children}<span class="meta">${about}</span></span>`;
}

/** The files of a draft. While this is shown, a file can be pasted or dropped anywhere on the page. */
export function Tray({ attachments, room }) {
  const [isOver, setOver] = useState(false);
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  useListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), setOver(true)));
  useListener("dragleave", (event) => event.relatedTarget || setOver(false));
  useListener("drop", (event) => {
    setOver(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    attachments.add(event.dataTransfer.files);
  });
  useListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // An office program offers a picture of the copied text too. The text is what was meant.
    if (!files.length || (types.includes("text/plain") && types.includes("text/html")) || event.target.closest?.("dialog")) return;
    event.preventDefault();
    attachments.add(files);
  });
  return html`
    ${isOver && html`<div class="drop"><b>Drop to attach</b></div>`}
    ${attachments.items.length > 0 && html`
      <ul class="files tray" aria-label="Attached files">
        ${attachments.items.map(({ key, name, file }) => html`
          <li key=${key}>
            ${file?.image && html`<img src=${address(file, room, { image: 1 })} alt="" />`}
            ${file
              ? html`<${Facts} file=${file}><span class="clip"><${Name}>${file.name}<//></span><//>`
              : html`<span class="facts grow"><span class="clip"><${Name}>${name}<//></span><span class="meta">Uploading…</span></span>`}
            <button type="button" class="quiet" aria-label="Remove ${printable(file?.name ?? name)}" onClick=${() => attachments.remove(key)}>✕</button>
          </li>`)}
      </ul>`}`;
}

export function Picker({ attachments }) {
  const input = useRef();
  function picked() {
    attachments.add(input.current.files);
    input.current.value = "";
  }
  return html`
    <input ref=${input} type="file" multiple hidden onChange=${picked} />
    <button type="button" class="attach" aria-label="Attach files" title="Attach files, or paste or drop them" onClick=${() => input.current.click()}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M8 8v8a4 4 0 0 0 8 0V6a2.7 2.7 0 0 0-5.4 0v10a1.4 1.4 0 0 0 2.8 0V8" /></svg>
    </button>`;
}

/** The files of a message. An image is shown as the model got it, and its name downloads the original. */
export function Attachments({ files = [], room }) {
  const [lost, setLost] = useState([]);
  if (!files.length) return null;
  return html`
    <ul class="files sent" aria-label="Attached files">
      ${files.map((each) => ({ ...each, gone: each.gone || lost.includes(each.id) })).map((file) => html`
        <li key=${file.id}>
          ${file.image && !file.gone && html`
            <a href=${address(file, room, { image: 1 })} target="_blank">
              <img src=${address(file, room, { image: 1 })} alt=${printable(file.name)} loading="lazy"
                onError=${({ target }) => fetch(target.src).then(({ status }) => status === 404 && setLost((ids) => [...ids, file.id]), () => {})} />
            </a>`}
          <${Facts} file=${file}>
            ${file.gone
              ? html`<span class="clip"><${Name}>${file.name}<//></span>`
              : html`<a class="clip" href=${address(file, room)} download=${file.name}><${Name}>${file.name}<//></a>`}
          <//>
        </li>`)}
    </ul>`;
}
