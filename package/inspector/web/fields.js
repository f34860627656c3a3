// One control for each kind of field. A control is {nodes, show(value)}, and hands what is entered to commit.

import { api, el } from "./dom.js";

const tidy = (n) => (typeof n === "number" && !Number.isInteger(n) ? Number(n.toPrecision(6)) : n);

/** Shows the game's value, unless the user is in the middle of changing it. */
function put(input, value) {
  if (!input.dataset.editing && input.value !== String(value ?? "")) input.value = value ?? "";
}

/** An input that commits on Enter or on leaving it, and gives up on Escape. */
function typed(tag, properties, commit) {
  const input = el(tag, { spellcheck: false, ...properties });
  const finish = () => delete input.dataset.editing;
  input.onfocus = input.oninput = () => (input.dataset.editing = "yes");
  input.onchange = async () => {
    if (input.dataset.editing !== "cancelled" && (await commit(input))) finish();
  };
  input.onblur = finish;
  input.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    input.dataset.editing = "cancelled";
    input.blur();
  };
  return input;
}

function numberBox(field, commit) {
  const step = field.step ?? (field.kind === "integer" ? 1 : "any");
  const box = typed("input", { type: "number", step, min: field.min ?? "", max: field.max ?? "" },
    (input) => commit(input.value === "" ? null : input.valueAsNumber));
  return {
    box,
    show(value) {
      box.placeholder = typeof value === "string" ? value : ""; // NaN and the infinities
      put(box, typeof value === "number" ? tidy(value) : "");
    },
  };
}

function number(field, commit) {
  const { box, show } = numberBox(field, commit);
  if (field.min == null || field.max == null) return { nodes: [box], show };
  const slider = el("input", { type: "range", min: field.min, max: field.max, step: box.step, ariaLabel: field.label });
  slider.onpointerdown = () => (slider.dataset.editing = "yes");
  slider.onpointerup = slider.onblur = () => delete slider.dataset.editing;
  slider.oninput = () => commit(tidy(slider.valueAsNumber));
  return { nodes: [slider, box], show: (value) => (show(value), put(slider, value)) };
}

function vec(field, commit) {
  const axes = ["x", "y"].map((axis) => ({ axis, ...numberBox({ step: field.step }, (n) => commit(n, axis)) }));
  return {
    nodes: axes.flatMap(({ axis, box }) => [el("span", { className: "axis" }, axis), box]),
    show: (value) => axes.forEach(({ axis, show }) => show(value?.[axis])),
  };
}

function flag(_, commit) {
  const box = el("input", { type: "checkbox", onchange: () => commit(box.checked) });
  return { nodes: [box], show: (value) => (box.checked = value === true) };
}

function text(_, commit) {
  const box = typed("textarea", { rows: 1 }, (input) => commit(input.value));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.blur();
  });
  return { nodes: [box], show: (value) => put(box, value) };
}

function data(field, commit, complain) {
  const { nodes, show } = text(field, (json) => {
    try {
      return commit(JSON.parse(json));
    } catch (error) {
      return complain(`This is not JSON: ${error.message}`);
    }
  });
  nodes[0].className = "mono";
  return { nodes, show: (value) => show(JSON.stringify(value)) };
}

function color(field, commit) {
  const hex = typed("input", { className: "mono" }, (input) => commit(input.value.trim()));
  const swatch = el("input", { type: "color", ariaLabel: field.label });
  const alpha = () => hex.value.slice(7).replace(/^00$/, ""); // picking a colour makes a clear one visible
  swatch.oninput = () => commit(swatch.value + alpha());
  return {
    nodes: [swatch, hex],
    show(value) {
      put(hex, value);
      if (/^#[0-9a-f]{6}/i.test(value)) put(swatch, value.slice(0, 7));
    },
  };
}

function choice(field, commit) {
  const options = ["", ...(field.options ?? []).filter(Boolean)];
  const select = el("select", { onchange: () => commit(select.value) }, ...options.map((o) => new Option(o || "(default)", o)));
  return { nodes: [select], show: (value) => put(select, value) };
}

let lists = 0;

function asset(field, commit) {
  const list = el("datalist", { id: `assets-${lists++}` });
  const box = typed("input", {}, (input) => commit(input.value));
  const fits = (path) => !field.options || field.options.some((ext) => path.toLowerCase().endsWith(ext));
  box.setAttribute("list", list.id);
  box.addEventListener("focus", async () => {
    const paths = await api("assets").catch(() => []);
    list.replaceChildren(...paths.filter(fits).map((path) => new Option(path)));
  });
  return { nodes: [box, list], show: (value) => put(box, value) };
}

function entity(_, commit) {
  const box = typed("input", { placeholder: "Name or number" }, ({ value }) => commit(/^#?\d+$/.test(value) ? Number(value.replace("#", "")) : value));
  return { nodes: [box], show: (value) => put(box, value) };
}

const controls = { number, integer: number, vec, flag, text, data, color, enum: choice, asset, entity };

/** Makes a field's row. write(path, value) changes the game. */
export function fieldRow(field, write) {
  const problem = el("div", { className: "problem", hidden: true });
  const complain = (message) => {
    Object.assign(problem, { textContent: message, hidden: !message });
    return !message;
  };
  const commit = async (value, part) => {
    const message = await write([field.key, part].filter(Boolean).join("."), value).then(() => "", (error) => error.message);
    dispatchEvent(new Event("refresh"));
    return complain(message);
  };
  const control = field.problem
    ? { nodes: [el("span", { className: "dim" }, field.problem)], show() {} }
    : (controls[field.kind] ?? data)(field, commit, complain);
  for (const node of control.nodes) {
    node.disabled = Boolean(field.readOnly);
    if (node.matches("input, select, textarea")) node.ariaLabel = field.label;
  }
  const reset = el("button", { className: "quiet", title: `Reset to ${JSON.stringify(field.default)}`, onclick: () => commit(field.default) }, "↺");
  const node = el("div", { className: "field" },
    el("label", { title: field.doc ?? "" }, field.label), el("div", { className: "control" }, ...control.nodes), reset, problem);
  node.dataset.field = field.key;
  return {
    node,
    show({ value }) {
      control.show(value);
      const offered = !field.readOnly && field.default != null && JSON.stringify(value) !== JSON.stringify(field.default);
      reset.style.visibility = offered ? "visible" : "hidden";
    },
  };
}
