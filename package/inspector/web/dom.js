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

const hasCaret = (node) => node.contains(document.activeElement) && document.activeElement.matches("input, textarea, select");

/**
 * Returns a function that shows a list of items as a node's children. make(item) gives a view, {node, show(item)}, which
 * lasts for as long as some item has its key. A view that holds the caret outlasts even that: a browser stores an input
 * that is taken from the page, half typed, and sends the keys that follow to the page.
 */
export function keyedList(parent, keyOf, make) {
  const views = new Map();
  return (items) => {
    const keys = new Set(items.map(keyOf));
    for (const [key, { node }] of views) {
      node.classList.toggle("gone", !keys.has(key));
      if (keys.has(key) || hasCaret(node)) continue;
      node.remove();
      views.delete(key);
    }
    let previous = null;
    for (const item of items) {
      const key = keyOf(item);
      if (!views.has(key)) {
        views.set(key, make(item));
        const { node } = views.get(key);
        node.classList.remove("gone");
        parent.insertBefore(node, previous ? previous.nextSibling : parent.firstChild);
      }
      views.get(key).show(item);
      previous = views.get(key).node;
    }
  };
}

const menuWidth = 180; // pixels that a list is given, at the least, before the window's edge

/** A button that opens a list. items() makes the list's nodes each time, and may be async. */
export function menu(label, items) {
  const list = el("div", { popover: "auto", className: "list", onclick: ({ target }) => target.matches("button") && list.hidePopover() });
  const button = el("button", { popoverTargetElement: list }, `${label} ▾`);
  list.addEventListener("beforetoggle", async ({ newState }) => {
    if (newState !== "open") return;
    const { left, bottom } = button.getBoundingClientRect();
    const top = Math.min(bottom + 4, innerHeight / 2); // so that a low button's list still has room
    Object.assign(list.style, { left: `${Math.min(left, innerWidth - menuWidth)}px`, top: `${top}px`, maxHeight: `${innerHeight - top - 8}px` });
    try {
      list.replaceChildren(...(await items()));
    } catch (error) {
      toast(error.message, true);
    }
  });
  return el("span", { className: "menu" }, button, list);
}

export async function api(name, request = {}, signal = null) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request), signal });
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
