// A box to type in, which shows the game's value whenever the user has no need of it.

import { el } from "./dom.js";

/**
 * Makes {box, show(value)}. The box calls store(box) on Enter and on being left, and gives up on Escape. Its text stays
 * for as long as edit.isRefused().
 */
export function textBox(tag, properties, store, edit = { isRefused: () => false, giveUp() {} }) {
  const box = el(tag, { spellcheck: false, ...properties });
  let settled = ""; // the text that was last shown or stored
  let latest = ""; // the game's value
  let inUse = false; // the user is about to type, so the text must hold still
  let storing = 0;

  function display() {
    if (box.value !== latest || box.validity.badInput) box.value = latest;
    settled = box.value;
  }

  const isChanged = () => box.value !== settled || box.validity.badInput;

  async function send() {
    settled = box.value;
    inUse = false;
    storing++;
    await store(box);
    storing--;
  }

  box.onfocus = box.onpointerdown = box.oninput = () => (inUse = true);
  box.onchange = () => {
    // A switch to another window, such as the game's, also counts as a change. The user has not finished.
    if (document.hasFocus() && isChanged()) send();
  };
  box.onblur = () => {
    if (document.activeElement === box) return; // it is the window that has lost the focus
    inUse = false;
    if (isChanged()) send();
  };
  box.onkeydown = (event) => {
    inUse = true;
    if (event.isComposing) return;
    if (event.key === "Escape") {
      edit.giveUp();
      display();
      box.blur();
    } else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      inUse = false;
      if (isChanged() || edit.isRefused()) send();
    }
  };
  return {
    box,
    show(value) {
      latest = String(value ?? "");
      if (!inUse && !storing && !edit.isRefused()) display();
    },
  };
}
