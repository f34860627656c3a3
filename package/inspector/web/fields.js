// One control for each kind of field. A control is {nodes, show(value)}. It hands what is entered to edit.commit, or
// says what is wrong with it to edit.refuse.

import { api, el } from "./dom.js";
import { textBox } from "./textbox.js";

const tidy = (n) => (typeof n === "number" && !Number.isInteger(n) ? Number(n.toPrecision(6)) : n);

/** Shows the game's value in a slider, swatch or list, unless the user is in the middle of changing it. */
function put(input, value) {
  if (!input.dataset.editing && input.value !== String(value ?? "")) input.value = value ?? "";
}

function numberBox(field, edit) {
  const step = field.step ?? (field.kind === "integer" ? 1 : "any");
  const store = (input) => {
    if (input.validity.badInput) return edit.refuse("This is not a number.");
    return edit.commit(input.value === "" ? null : input.valueAsNumber);
  };
  const { box, show } = textBox("input", { type: "number", step, min: field.min ?? "", max: field.max ?? "" }, store, edit);
  return {
    box,
    show(value) {
      box.placeholder = typeof value === "string" ? value : ""; // NaN and the infinities
      show(typeof value === "number" ? tidy(value) : "");
    },
  };
}

function number(field, edit) {
  const { box, show } = numberBox(field, edit);
  if (field.min == null || field.max == null) return { nodes: [box], show };
  const slider = el("input", { type: "range", min: field.min, max: field.max, step: box.step, ariaLabel: field.label });
  slider.onpointerdown = () => (slider.dataset.editing = "yes");
  slider.onpointerup = slider.onblur = () => delete slider.dataset.editing;
  slider.oninput = () => edit.commit(tidy(slider.valueAsNumber));
  return { nodes: [slider, box], show: (value) => (show(value), put(slider, value)) };
}

function vec(field, edit) {
  const axes = ["x", "y"].map((axis) => ({ axis, ...numberBox({ step: field.step }, edit.part(axis)) }));
  return {
    nodes: axes.flatMap(({ axis, box }) => [el("span", { className: "axis" }, axis), box]),
    show: (value) => axes.forEach(({ axis, show }) => show(value?.[axis])),
  };
}

function flag(_, edit) {
  const box = el("input", { type: "checkbox", onchange: () => edit.commit(box.checked) });
  return { nodes: [box], show: (value) => (box.checked = value === true) };
}

function text(_, edit) {
  const { box, show } = textBox("textarea", { rows: 1 }, (input) => edit.commit(input.value), edit);
  return { nodes: [box], show };
}

function data(_, edit) {
  const store = (input) => {
    try {
      return edit.commit(JSON.parse(input.value));
    } catch (error) {
      return edit.refuse(`This is not JSON: ${error.message}`);
    }
  };
  const { box, show } = textBox("textarea", { rows: 1, className: "mono" }, store, edit);
  return { nodes: [box], show: (value) => show(JSON.stringify(value)) };
}

function color(field, edit) {
  const hex = textBox("input", { className: "mono" }, (input) => edit.commit(input.value.trim()), edit);
  const swatch = el("input", { type: "color", ariaLabel: field.label });
  let alpha = "";
  swatch.oninput = () => edit.commit(swatch.value + alpha);
  return {
    nodes: [swatch, hex.box],
    show(value) {
      hex.show(value);
      if (!/^#[0-9a-f]{6}/i.test(value)) return;
      put(swatch, value.slice(0, 7));
      alpha = value.slice(7).replace(/^00$/, ""); // picking a colour makes a clear one visible
    },
  };
}

function choice(field, edit) {
  const options = ["", ...(field.options ?? []).filter(Boolean)];
  const select = el("select", { onchange: () => edit.commit(select.value) }, ...options.map((o) => new Option(o || "(default)", o)));
  return { nodes: [select], show: (value) => put(select, value) };
}

let lists = 0;

function asset(field, edit) {
  const list = el("datalist", { id: `assets-${lists++}` });
  const { box, show } = textBox("input", {}, (input) => edit.commit(input.value), edit);
  const fits = (path) => !field.options || field.options.some((ext) => path.toLowerCase().endsWith(ext));
  box.setAttribute("list", list.id);
  box.addEventListener("focus", async () => {
    const paths = await api("assets").catch(() => []);
    list.replaceChildren(...paths.filter(fits).map((path) => new Option(path)));
  });
  return { nodes: [box, list], show };
}

function entity(_, edit) {
  const store = ({ value }) => edit.commit(/^#?\d+$/.test(value) ? Number(value.replace("#", "")) : value);
  const { box, show } = textBox("input", { placeholder: "Name or number" }, store, edit);
  return { nodes: [box], show };
}

const controls = { number, integer: number, vec, flag, text, data, color, enum: choice, asset, entity };

/** Tells apart the fields that need rows of their own. */
export const rowKey = (field) => JSON.stringify([field.key, field.kind, field.problem]);

/**
 * Makes a field's row: {node, show(field), refusal(), giveUp()}. write(value, part) changes the game, where part is a
 * vector's axis or "". onRefused is called whenever an edit is refused.
 */
export function fieldRow(field, write, onRefused = () => {}) {
  const problem = el("div", { className: "problem", hidden: true });
  const refusals = new Map(); // the reasons, by part
  const refusal = () => [...refusals.values()].join(" ");
  const showProblem = () => Object.assign(problem, { textContent: refusal(), hidden: refusals.size === 0 });
  const editOf = (part) => {
    const edit = {
      part: editOf,
      isRefused: () => refusals.has(part),
      refuse(reason) {
        refusals.set(part, reason);
        showProblem();
        onRefused();
      },
      giveUp() {
        if (part) refusals.delete(part);
        else refusals.clear();
        showProblem();
      },
      async commit(value) {
        await write(value, part).then(edit.giveUp, (error) => edit.refuse(error.message));
        dispatchEvent(new Event("refresh"));
      },
    };
    return edit;
  };
  const edit = editOf("");
  const control = field.problem
    ? { nodes: [el("span", { className: "dim" }, field.problem)], show() {} }
    : (controls[field.kind] ?? data)(field, edit);
  for (const node of control.nodes) {
    node.disabled = Boolean(field.readOnly);
    if (node.matches("input, select, textarea")) node.ariaLabel = field.label;
  }
  const reset = el("button", { className: "quiet", title: `Reset to ${JSON.stringify(field.default)}` }, "↺");
  reset.onclick = () => edit.commit(field.default);
  const node = el("div", { className: "field" },
    el("label", { title: field.doc ?? "" }, field.label), el("div", { className: "control" }, ...control.nodes), reset, problem);
  node.dataset.field = field.key;
  return {
    node,
    refusal,
    giveUp: edit.giveUp,
    show({ value }) {
      control.show(value);
      const offered = !field.readOnly && field.default != null && JSON.stringify(value) !== JSON.stringify(field.default);
      reset.style.visibility = offered ? "visible" : "hidden";
    },
  };
}
