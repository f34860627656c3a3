// The selected entity: its name, tags, components and bags. Each part is changed in place, so that whatever the game does
// to the entity leaves the user's typing alone.

import { addMenu, draftCard, draftsOf } from "./add.js";
import { $, api, attempt, call, el, keyedList, refill, toast } from "./dom.js";
import { fieldRow, rowKey } from "./fields.js";
import { keepRefused, refusedRow } from "./refusals.js";
import { textBox } from "./textbox.js";

const folded = new Set();
const showEntities = keyedList($("entity"), (entity) => entity.id, entityView);

export function showEntity(entity) {
  showEntities(entity ? [entity] : []);
  $("nothing").hidden = $("entity").hasChildNodes();
}

function entityView(entity) {
  const current = () => entity;
  const rename = (box) => attempt(call("entity_set_name", entity.id, box.value));
  const name = textBox("input", { placeholder: "No name", ariaLabel: "Name" }, rename);
  const tags = el("span", { className: "chips" });
  const drafts = el("div"), components = el("div"), bags = el("div");
  const showDrafts = keyedList(drafts, (draft) => draft.id, draftCard);
  const showComponents = keyedList(components, (form) => form.key, (form) => card(current, form, "component"));
  const showBags = keyedList(bags, (form) => form.key, (form) => card(current, form, "bag"));
  return {
    node: el("div", {},
      el("div", { className: "head" }, name.box, tags, el("span", { className: "dim mono" }, `#${entity.id}`)),
      el("div", { className: "head" }, addMenu(current),
        el("button", { onclick: () => attempt(copy(entity.id)) }, "Copy as JSON"),
        el("button", { onclick: () => attempt(call("entity_destroy", entity.id)) }, "Destroy")),
      drafts, components, bags),
    show(now) {
      entity = now;
      name.show(entity.name);
      refill(tags, entity.tags ?? [], () => (entity.tags ?? []).map((tag) => el("span", { className: "chip" }, tag)));
      showDrafts(draftsOf(entity));
      showComponents(entity.components ?? []);
      showBags(entity.bags ?? []);
    },
  };
}

async function copy(entity) {
  await navigator.clipboard.writeText(await api("definition", { entity }));
  toast("Copied, as a scene file has it.");
}

/** Makes the view of a component or a bag, as sort says. current() gives its entity as it is now. */
function card(current, form, sort) {
  const entity = current().id;
  const makeRow = (field) => {
    const key = JSON.stringify([entity, sort, form.key, rowKey(field)]);
    const write = (value, part) => api("set", { entity, [sort]: form.key, field: [field.key, part].filter(Boolean).join("."), value });
    const place = () => `${current().name || `#${entity}`} › ${form.label} › ${field.label}`;
    const row = refusedRow(key) ?? fieldRow(field, write, () => keepRefused(key, { row, entity, place: place() }));
    return row;
  };
  const rows = el("div");
  const showRows = keyedList(rows, rowKey, makeRow);
  const remove = sort === "component" &&
    el("button", { className: "quiet", title: "Remove", onclick: () => attempt(call("entity_remove", entity, form.key)) }, "×");
  const id = `${sort} ${form.key}`;
  const summary = el("summary", {}, form.label, el("span", { className: "dim" }, sort === "bag" ? "bag" : form.category), remove);
  const node = el("details", { open: !folded.has(id), ontoggle: () => (node.open ? folded.delete(id) : folded.add(id)) }, summary, rows);
  node.dataset[sort] = form.key;
  return {
    node,
    show({ doc, fields = [] }) {
      summary.title = doc;
      showRows(fields);
    },
  };
}
