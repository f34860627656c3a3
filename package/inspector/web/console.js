// The console: runs what is typed in the game's own script VM, and lists what came of it.

import { $, api, el, refill } from "./dom.js";

const keptEntries = 100; // in the history
const keptRows = 500; // in the list
const names = { ".lua": "Lua", ".js": "JavaScript", ".ts": "TypeScript" };
const input = $("entry");

// A browser may refuse the page its storage, or that may be full. What the console keeps then lasts only as long as the page.
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

const history = load("console history") ?? []; // oldest first
let position = history.length; // of the entry that the input shows; past the end for the draft
let draft = "";
let shiftIsHeld = false;
let pending = ""; // the lines so far of an incomplete entry
let queue = Promise.resolve(); // lines run in turn, so that typing never has to wait for the game
let stopper = new AbortController();

export function showConsole(languages) {
  refill($("language"), languages, () => languages.map((value) =>
    el("option", { value, selected: value === load("console language") }, names[value] ?? value)));
}

function addRow(className, text) {
  if (!text) return;
  $("transcript").append(el("div", { className }, text));
  while ($("transcript").children.length > keptRows) $("transcript").firstChild.remove();
  $("transcript").scrollTop = $("transcript").scrollHeight;
}

function remember(entry) {
  const isAtDraft = position === history.length;
  if (history.at(-1) !== entry) history.push(entry);
  history.splice(0, history.length - keptEntries);
  if (isAtDraft) position = history.length;
  save("console history", history.filter((kept) => kept.length <= 10_000)); // storage is small
}

/** Runs a line, or keeps it if it leaves its entry incomplete. */
async function run(line, language, signal) {
  const source = pending + line;
  if (!source.trim()) return;
  addRow(pending ? "typed more" : "typed", line);
  $("stop").hidden = false;
  const outcome = await api("evaluate", { language, source }, signal).catch((error) => ({ error: signal.aborted ? "stopped" : error.message }));
  pending = outcome.incomplete ? `${source}\n` : "";
  $("stop").hidden = !pending;
  input.placeholder = pending ? "Go on, or press Escape" : "";
  if (pending) return;
  remember(source);
  addRow("printed", outcome.printed?.replace(/\n$/, ""));
  for (const message of outcome.logged ?? []) addRow("logged", message);
  addRow("value", outcome.value);
  addRow("failed", outcome.error);
  dispatchEvent(new Event("refresh"));
}

/** Stops the line that is running and those that wait for it, and gives up an incomplete entry. */
function stop() {
  stopper.abort();
  stopper = new AbortController();
  queue = queue.then(() => {
    if (!pending) return;
    remember(pending.trimEnd());
    addRow("logged", "given up");
    pending = input.placeholder = "";
    $("stop").hidden = true;
  });
}

function submit() {
  const line = input.value, language = $("language").value, { signal } = stopper;
  input.value = "";
  position = history.length;
  queue = queue.then(() => run(line, language, signal)).catch((error) => addRow("failed", error.message));
}

/** Moves through the history, unless the key has a line of the input to move to. */
function recall(event, by) {
  const beyondCaret = by < 0 ? input.value.slice(0, input.selectionStart) : input.value.slice(input.selectionEnd);
  if (beyondCaret.includes("\n") || position + by < 0 || position + by > history.length) return;
  event.preventDefault();
  if (position === history.length) draft = input.value;
  position += by;
  input.value = history[position] ?? draft;
}

input.onkeydown = (event) => {
  shiftIsHeld = event.shiftKey;
  if (event.isComposing || event.shiftKey) return;
  if (event.key === "ArrowUp") recall(event, -1);
  if (event.key === "ArrowDown") recall(event, 1);
  if (event.key === "Escape") stop();
};
input.onbeforeinput = (event) => { // and not a key's event, which an on-screen keyboard may not send
  if (event.inputType !== "insertLineBreak" || shiftIsHeld) return;
  event.preventDefault();
  submit();
};
$("stop").onclick = stop;
$("language").onchange = () => {
  save("console language", $("language").value);
  input.focus();
};
