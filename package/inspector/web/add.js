// The Add menu. A component that refuses its defaults, as a sprite with no image does, becomes a draft to fill in.

import { api, el, menu } from "./dom.js";
import { fieldRow } from "./fields.js";

// Each draft is {id, entity, form, fields, problem, isNew}. Its fields are those that the user has given, by key.
const drafts = new Set();
let lastDraft = 0;

const has = (entity, key) => entity.components?.some((form) => form.key === key);

export const draftsOf = (entity) => [...drafts].filter((draft) => draft.entity === entity.id);

/** Makes the menu. current() gives the entity as it is now. */
export function addMenu(current) {
  const choose = (form) => {
    const begun = draftsOf(current()).find((draft) => draft.form.key === form.key);
    return submit(begun ?? { id: ++lastDraft, entity: current().id, form, fields: {}, isNew: true });
  };
  return menu("Add", async () => {
    const missing = (await api("catalog")).filter((form) => !has(current(), form.key));
    return [...Map.groupBy(missing, (form) => form.category)].flatMap(([category, forms]) => [
      el("div", { className: "dim" }, category),
      ...forms.map((form) => el("button", { value: form.key, title: form.doc, onclick: () => choose(form) }, form.label)),
    ]);
  });
}

async function submit(draft) {
  try {
    await api("add", { entity: draft.entity, component: draft.form.key, fields: draft.fields });
    drafts.delete(draft);
  } catch (error) {
    draft.problem = error.message;
    drafts.add(draft);
  }
  dispatchEvent(new Event("refresh"));
}

export function draftCard(draft) {
  const fields = draft.form.fields ?? [];
  const valueOf = (field) => (Object.hasOwn(draft.fields, field.key) ? draft.fields[field.key] : field.value);
  const rows = fields.map((field) => fieldRow(field, async (value, part) => {
    draft.fields[field.key] = part ? { ...valueOf(field), [part]: value } : value;
  }));
  const problem = el("div", { className: "problem" });
  const add = async () => {
    await new Promise((resolve) => setTimeout(resolve)); // the rows first take in what was just typed
    if (rows.some((row) => row.refusal())) return;
    await submit(draft);
    if (!drafts.has(draft) && node.contains(document.activeElement)) document.activeElement.blur();
  };
  const cancel = () => {
    drafts.delete(draft);
    dispatchEvent(new Event("refresh"));
  };
  const node = el("div", { className: "draft" },
    el("h2", { title: draft.form.doc }, draft.form.label, el("span", { className: "dim" }, "not added yet")),
    ...rows.map((row) => row.node), problem,
    el("button", { className: "add", onclick: add }, "Add"), el("button", { onclick: cancel }, "Cancel"));
  node.dataset.draft = draft.form.key;
  node.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !event.target.matches("button")) add();
  };
  return {
    node,
    show() {
      fields.forEach((field, i) => rows[i].show({ value: valueOf(field) }));
      problem.textContent = draft.problem;
      if (draft.isNew) node.querySelector(".control :enabled")?.focus();
      draft.isNew = false;
    },
  };
}
