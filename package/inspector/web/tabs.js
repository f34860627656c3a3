// The tabs under the picture: timings, errors, the console and packages' panels.

import { showConsole } from "./console.js";
import { $, call, el, refill } from "./dom.js";

let current = "systems";
let samples = []; // recent totals, to average over about two seconds

export function showTabs(state) {
  const errors = state.errors ?? [];
  const tabs = [
    { id: "systems", label: "Systems" },
    { id: "errors", label: errors.length ? `Errors (${errors.length})` : "Errors", className: errors.length ? "alarm" : "" },
    ...(state.languages ? [{ id: "console", label: "Console" }] : []),
    ...(state.panels ?? []).map((title) => ({ id: `panel?title=${encodeURIComponent(title)}`, label: title })),
  ];
  if (!tabs.some((tab) => tab.id === current)) open("systems");
  refill($("tabs"), [tabs, current], () => tabs.map(({ id, label, className = "" }) =>
    el("button", { role: "tab", className, ariaSelected: id === current, onclick: () => open(id) }, label)));
  refill($("errors"), errors, () => errors.length
    ? errors.toReversed().map(({ frame, text }) => el("div", { className: "error mono" }, el("span", { className: "dim" }, `frame ${frame}  `), text))
    : [el("p", { className: "empty" }, "The game has reported no errors.")]);
  showConsole(state.languages ?? []);
  showTimings(state);
  showGraph(state.frames ?? []);
  $("panel").contentWindow?.postMessage({ update: { selected: state.entity?.id ?? null, frame: state.engineFrame, paused: state.paused } }, "*");
}

function open(id) {
  current = id;
  const isPanel = id.startsWith("panel");
  $("systems").hidden = id !== "systems";
  $("errors").hidden = id !== "errors";
  $("console").hidden = id !== "console";
  if (id === "console") $("entry").focus();
  $("panel").hidden = !isPanel;
  $("panel").src = isPanel ? id : "about:blank";
  dispatchEvent(new Event("refresh"));
}

addEventListener("message", async ({ source, data }) => {
  if (source !== $("panel").contentWindow || !Array.isArray(data?.args)) return;
  const answer = await call(data.name, ...data.args).then((result) => ({ result }), (error) => ({ error: error.message }));
  source.postMessage({ id: data.id, ...answer }, "*");
});

function showTimings({ engineFrame: frame, timings = [] }) {
  const keyOf = (timing) => `${timing.owner}\n${timing.name}`;
  samples = [...samples.filter((sample) => sample.frame < frame).slice(-7), { frame, spent: new Map(timings.map((t) => [keyOf(t), t.spent])) }];
  const frames = frame - samples[0].frame;
  if (!frames) return;
  const rows = timings
    .map((t) => ({ ...t, each: Math.max(0, t.spent - (samples[0].spent.get(keyOf(t)) ?? 0)) / frames }))
    .filter((t) => t.each > 0)
    .sort((a, b) => b.each - a.each);
  $("timings").replaceChildren(...rows.map(({ owner, name, each }) => {
    const bar = el("div", { className: "bar" });
    bar.style.width = `${Math.max(1, (100 * each) / rows[0].each)}%`;
    return el("div", { className: "timing" }, el("span", {}, name), el("span", { className: "dim" }, owner.replace(/^package /, "")),
      el("div", {}, bar), el("span", { className: "mono" }, `${each.toFixed(3)} ms`));
  }));
}

function showGraph(frames) {
  const canvas = $("graph"), pen = canvas.getContext("2d");
  canvas.width = canvas.clientWidth;
  if (!frames.length) return;
  const work = frames.map((frame) => frame.work), worst = Math.max(...work), width = canvas.width / 180;
  const mean = work.reduce((a, b) => a + b) / work.length;
  const top = Math.min(worst, mean * 4) || 1; // one spike must not flatten the rest
  work.forEach((ms, i) => {
    const height = Math.max(1, Math.min(1, ms / top) * (canvas.height - 24));
    pen.fillStyle = ms > 1000 / 60 ? "#ff8080" : "#3d8a62";
    pen.fillRect(canvas.width - (work.length - i) * width, canvas.height - height, Math.max(1, width - 1), height);
  });
  pen.fillStyle = "#8d97ab";
  pen.font = "12px system-ui, sans-serif";
  pen.fillText(`Work per frame: ${mean.toFixed(2)} ms, worst ${worst.toFixed(2)} ms`, 12, 17);
}
