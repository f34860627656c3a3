// What every part of the page uses. The game's names and values reach the page only as text nodes and
// properties, never as markup.

export const $ = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child != null && child !== false));
  return node;
}

const shown = new WeakMap();

/** Rebuilds a node's children only when the data behind them has changed, so that focus and clicks survive. */
export function refill(node, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  node.replaceChildren(...build());
}

/** A button that opens a list. items() makes the list's nodes each time, and may be async. */
export function menu(label, items) {
  const list = el("div", { popover: "auto", className: "list", onclick: ({ target }) => target.matches("button") && list.hidePopover() });
  const button = el("button", { popoverTargetElement: list }, `${label} ▾`);
  list.addEventListener("beforetoggle", async ({ newState }) => {
    if (newState !== "open") return;
    const { left, bottom } = button.getBoundingClientRect();
    Object.assign(list.style, { left: `${left}px`, top: `${bottom + 4}px` });
    try {
      list.replaceChildren(...(await items()));
    } catch (error) {
      toast(error.message, true);
    }
  });
  return el("span", { className: "menu" }, button, list);
}

export async function api(name, request = {}) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request) });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

export const call = (name, ...args) => api("call", { name, args });

let toastTimer;

export function toast(text, bad = false) {
  Object.assign($("toast"), { textContent: text, hidden: false, className: bad ? "bad" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), bad ? 8000 : 2000);
}

/** Waits for a change to the game, says so if it failed, and shows the result. */
export async function attempt(change) {
  await change.catch((error) => toast(error.message, true));
  dispatchEvent(new Event("refresh"));
}
