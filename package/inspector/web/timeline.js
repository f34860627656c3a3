// The time bar, which takes the game back to any moment of the last ten seconds.

import { $, api, attempt } from "./dom.js";

const bar = $("time"); // its value is in seconds, from -10 to 0 for the newest moment
let length = 0;
let dragging = false;
let wanted = null; // the seconds ago that have yet to be asked for
let asking = false;

export function showTimeline(timeline) {
  length = timeline.length;
  bar.disabled = length === 0;
  bar.style.setProperty("--unrecorded", `${100 * Math.max(1 + length / bar.min, 0)}%`);
  if (!dragging && !asking) bar.value = -timeline.ago;
  $("ago").textContent = timeline.ago > 0 ? `−${timeline.ago.toFixed(2)} s` : "now";
  $("skipped").textContent = $("skipped").title = timeline.problem;
  $("skipped").hidden = !timeline.problem;
}

// A drag makes more events than the game has frames, so there is one request at a time, for the latest place.
async function scrub() {
  wanted = Math.min(-bar.valueAsNumber, length);
  bar.value = -wanted;
  if (asking) return;
  asking = true;
  while (wanted !== null) {
    const ago = wanted;
    wanted = null;
    await attempt(api("scrub", { ago }));
  }
  asking = false;
}

bar.oninput = scrub;
bar.onpointerdown = () => (dragging = true);
bar.onlostpointercapture = bar.onpointerup = bar.onpointercancel = () => (dragging = false);
