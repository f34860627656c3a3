// The selected entity: its name, tags, components and bags.

import { $, api, attempt, call, el, menu, refill, toast } from "./dom.js";
import { fieldRow } from "./fields.js";

const folded = new Set();
let rows = [];

export function showEntity(entity) {
  const forms = [...(entity?.components ?? []), ...(entity?.bags ?? [])];
  const layout = forms.map((form) => [form.key, form.fields?.map((field) => [field.key, field.kind, field.problem])]);
  refill($("detail"), [entity?.id, entity?.name, entity?.tags, layout], () => {
    rows = [];
    if (!entity) return [el("p", { className: "empty" }, "Select an entity in the list, or click it in the picture.")];
    return [
      ...heading(entity),
      ...(entity.components ?? []).map((form) => card(entity, form, "component")),
      ...(entity.bags ?? []).map((form) => card(entity, form, "bag")),
    ];
  });
  forms.flatMap((form) => form.fields ?? []).forEach((field, i) => rows[i].show(field));
}

function heading(entity) {
  const name = el("input", { value: entity.name, placeholder: "No name", ariaLabel: "Name" });
  name.onchange = () => attempt(call("entity_set_name", entity.id, name.value));
  return [
    el("div", { className: "head" }, name, ...(entity.tags ?? []).map((tag) => el("span", { className: "chip" }, tag)),
      el("span", { className: "dim mono" }, `#${entity.id}`)),
    el("div", { className: "head" }, adder(entity),
      el("button", { onclick: () => attempt(copy(entity)) }, "Copy as JSON"),
      el("button", { onclick: () => attempt(call("entity_destroy", entity.id)) }, "Destroy")),
  ];
}

function adder(entity) {
  return menu("Add", async () => {
    const missing = (await api("catalog")).filter((form) => !entity.components?.some((has) => has.key === form.key));
    return [...Map.groupBy(missing, (form) => form.category)].flatMap(([category, forms]) => [
      el("div", { className: "dim" }, category),
      ...forms.map(({ key, label, doc }) => el("button", { value: key, title: doc, onclick: () => attempt(call("entity_add", entity.id, key)) }, label)),
    ]);
  });
}

async function copy({ id, name, tags, components = [], bags = [] }) {
  const definition = { name: name || undefined, tags, components: {} };
  for (const { key } of components) definition.components[key] = await call("entity_get", id, key);
  for (const { key, fields = [] } of bags) {
    const writable = new Set(fields.filter((field) => !field.readOnly).map((field) => field.key));
    const bag = Object.entries((await call("entity_get_custom", id, key)) ?? {})
      .filter(([field]) => [...writable].some((path) => path === field || path.startsWith(`${field}.`)));
    if (bag.length) definition.custom = { ...definition.custom, [key]: Object.fromEntries(bag) };
  }
  await navigator.clipboard.writeText(JSON.stringify(definition, null, 2));
  toast("Copied, as a scene file has it.");
}

function card(entity, form, sort) {
  const fields = (form.fields ?? []).map((field) =>
    fieldRow(field, (path, value) => api("set", { entity: entity.id, [sort]: form.key, field: path, value })));
  rows.push(...fields);
  const remove = sort === "component" &&
    el("button", { className: "quiet", title: "Remove", onclick: () => attempt(call("entity_remove", entity.id, form.key)) }, "×");
  const id = `${sort} ${form.key}`;
  const node = el("details", { open: !folded.has(id), ontoggle: () => (node.open ? folded.delete(id) : folded.add(id)) },
    el("summary", { title: form.doc }, form.label, el("span", { className: "dim" }, sort === "bag" ? "bag" : form.category), remove),
    ...fields.map((field) => field.node));
  node.dataset[sort] = form.key;
  return node;
}
