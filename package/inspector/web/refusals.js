// The edits that were refused. Each keeps its row, with what was typed, until it is mended or given up. One whose row is
// not on the page is listed above the selected entity.

import { $, el, refill } from "./dom.js";

const refused = new Map(); // {row, entity, place} by a key that names the field

export const keepRefused = (key, edit) => refused.set(key, edit);

export const refusedRow = (key) => refused.get(key)?.row;

export function showRefusals(select) {
  for (const [key, { row }] of refused) {
    if (!row.refusal()) refused.delete(key);
  }
  const outOfSight = [...refused].filter(([, { row }]) => !row.node.isConnected);
  refill($("refusals"), outOfSight.map(([key, { row }]) => [key, row.refusal()]), () =>
    outOfSight.map(([, { row, entity, place }]) => {
      const giveUp = () => {
        row.giveUp();
        showRefusals(select);
      };
      return el("div", { className: "refusal" },
        el("span", { className: "problem" }, `${place} was not changed: ${row.refusal()}`),
        el("button", { onclick: () => select(entity) }, "Show"),
        el("button", { className: "quiet", title: "Give up the edit", onclick: giveUp }, "×"));
    }));
}
