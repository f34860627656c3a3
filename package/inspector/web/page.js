// Polls the game, and shows the header, the list of entities and the picture.

import { showEntity } from "./detail.js";
import { $, api, attempt, call, el, menu, refill } from "./dom.js";
import { showRefusals } from "./refusals.js";
import { showTabs } from "./tabs.js";
import { showTimeline } from "./timeline.js";

const interval = 250; // milliseconds
let state = {};
let selected = 0;
let picked = 0; // an entity that was clicked in the picture, until its row has been brought into view
let wake = () => {};
let stale = false;

function refresh() {
  stale = true;
  wake();
}

function select(id) {
  if ($("detail").contains(document.activeElement)) document.activeElement.blur(); // a touch does not move the focus
  selected = id;
  refresh();
}

function pick(id) {
  picked = id;
  select(id);
}

/** Scrolls to the picked entity's row. A filter that hides the row is cleared first. */
function revealPicked() {
  if (state.entity?.id !== picked) return;
  const row = $("rows").querySelector(`[data-id="${picked}"]`);
  if (!row && $("filter").value) {
    $("filter").value = "";
    return refresh();
  }
  row?.scrollIntoView({ block: "nearest" });
  picked = 0;
}

function showHeader() {
  const frames = state.frames?.slice(-60) ?? [], spent = frames.reduce((sum, frame) => sum + frame.length, 0);
  const rate = spent ? Math.round((1000 * frames.length) / spent) : 0;
  document.title = `${state.title || "jengine"} – inspector`;
  document.body.className = state.paused ? "paused" : "";
  $("title").textContent = state.title || "jengine";
  $("scene").textContent = state.scene;
  $("clock").textContent = `frame ${state.frame} · ${state.time.toFixed(2)} s · ${rate} fps`;
  refill($("pause"), state.paused, () => [state.paused ? "Resume" : "Pause"]);
  if (document.activeElement !== $("speed")) $("speed").value = state.timeScale;

  const run = ({ menu, label }) => attempt(api("action", { menu, label, selected }));
  const menus = Map.groupBy(state.actions ?? [], (action) => action.menu);
  refill($("toolbar"), menus.get("") ?? [], () =>
    (menus.get("") ?? []).map((action) => el("button", { title: action.doc, onclick: () => run(action) }, action.label)));
  menus.delete("");
  refill($("menus"), [...menus], () => [...menus].map(([name, actions]) =>
    menu(name, () => actions.map((action) => el("button", { title: action.doc, onclick: () => run(action) }, action.label)))));
}

function showRows() {
  const rows = state.rows ?? [];
  $("count").textContent = rows.length === state.total ? state.total : `${rows.length} of ${state.total}`;
  refill($("rows"), [rows, state.cut], () => [
    ...rows.map(({ id, name, depth, tags = [], components = [] }) => {
      const row = el("div", { className: "row", role: "option", title: components.join(", "), onpointerdown: () => select(id) },
        el("span", { className: name ? "" : "dim" }, name || components.filter((key) => key !== "transform").join(", ") || "entity"),
        ...tags.map((tag) => el("span", { className: "chip" }, tag)), el("span", { className: "dim mono" }, `#${id}`));
      row.dataset.id = id;
      row.style.paddingLeft = `${12 + 14 * Math.min(depth, 10)}px`;
      return row;
    }),
    ...(state.cut || !rows.length ? [el("p", { className: "empty" }, state.cut ? "There are more: narrow the filter." : "No entities match.")] : []),
  ]);
  for (const row of $("rows").querySelectorAll(".row")) row.ariaSelected = Number(row.dataset.id) === selected;
}

async function showPicture() {
  $("game").hidden = !state.screen;
  if (!state.screen || !$("live").checked) return;
  const response = await fetch(`screen.png?selected=${selected}`);
  if (!response.ok) return;
  const old = $("picture").getAttribute("href"), url = URL.createObjectURL(await response.blob());
  await el("img", { src: url }).decode(); // so that the swap does not flicker
  $("screen").setAttribute("viewBox", `0 0 ${state.screen.X} ${state.screen.Y}`);
  $("picture").setAttribute("href", url);
  $("outline").setAttribute("points", response.headers.get("Outline") ?? "");
  if (old) URL.revokeObjectURL(old);
}

const togglePause = () => attempt(call("game_pause", !state.paused));
const step = () => attempt(api("step"));

$("pause").onclick = togglePause;
$("step").onclick = step;
$("speed").onchange = () => attempt(call("game_set_time_scale", $("speed").valueAsNumber));
$("filter").oninput = refresh;
$("live").onchange = () => ($("screen").style.visibility = $("live").checked ? "" : "hidden");
$("screen").onclick = (event) => {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform($("screen").getScreenCTM().inverse());
  attempt(api("pick", { x, y }).then(pick));
};
$("rows").onkeydown = (event) => {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key], rows = state.rows ?? [];
  const next = rows.findIndex((row) => row.id === selected) + by;
  if (!rows[next]) return;
  event.preventDefault();
  $("rows").children[next].scrollIntoView({ block: "nearest" });
  select(rows[next].id);
};
addEventListener("keydown", (event) => {
  const shortcut = { " ": togglePause, ".": step, "/": () => $("filter").focus() }[event.key];
  if (!shortcut || event.ctrlKey || event.metaKey || event.target.matches("input:not(#time), textarea, select")) return;
  if (event.key === " " && event.target.matches("button, summary")) return;
  event.preventDefault();
  shortcut();
});
addEventListener("refresh", refresh);

for (;;) {
  stale = false;
  try {
    showTimeline(await api("timeline")); // a hidden page asks too, so that the game keeps its history
    if (!document.hidden) {
      state = await api("state", { selected, filter: $("filter").value });
      showHeader();
      showRows();
      revealPicked();
      showEntity(state.entity);
      showRefusals(select);
      showTabs(state);
      await showPicture();
    }
  } catch (error) {
    document.body.className = "offline";
    $("clock").textContent = `waiting for the game: ${error.message}`;
  }
  if (!stale) await new Promise((resolve) => setTimeout((wake = resolve), interval));
}
