// What every screen is drawn with. All of it lasts for one frame.

const ink = { text: "#e9e7e0", dim: "#8d8aa3", gold: "#f7cf52", fire: "#e88a2e", good: "#7cc060", bad: "#d9534f", well: "#141120", frame: "#26213a" };

/** The window on the world: 13 tiles by 9. */
const view = { x: 8, y: 8, w: 416, h: 288 };
const TILE = 32;
const LETTER = 6;

const text = (words, x, y, color = ink.text) => Hud.text(words, x, y, { color });
const centered = (words, x, y, color = ink.text, size = 10) => Hud.text(words, x, y, { color, size, origin: "top", shadow: "#000000" });
const right = (words, x, y, color = ink.text) => Hud.text(words, x, y, { color, origin: "top_right" });

/** Draws a frame of the atlas, given by its name or by a table's gid. It fills in the options that it is given. */
function sprite(frame, x, y, size = TILE, options = {}) {
  options.frame = typeof frame === "number" ? `${frame - 1}` : frame;
  options.size = [size, size];
  Draw.image("atlases/tiles.json", x, y, options);
}

function outline(x, y, w, h, color, width = 1) {
  Draw.rect(x, y, w, width, color);
  Draw.rect(x, y + h - width, w, width, color);
  Draw.rect(x, y, width, h, color);
  Draw.rect(x + w - width, y, width, h, color);
}

function studs(x, y, w, h) {
  for (let i = 0; i < 4; i++) Draw.rect(x - 2 + (i % 2) * w, y - 2 + (i >> 1) * h, 4, 4, "#c79c62");
}

function border(x, y, w, h) {
  outline(x - 2, y - 2, w + 4, h + 4, "#0b0912");
  outline(x - 1, y - 1, w + 2, h + 2, "#6b5a48");
  studs(x, y, w, h);
}

function panel(x, y, w, h) {
  Draw.rect(x - 2, y - 2, w + 4, h + 4, "#0b0912");
  Draw.rect(x - 1, y - 1, w + 2, h + 2, "#6b5a48");
  Draw.rect(x, y, w, h, ink.well);
  studs(x, y, w, h);
}

function bar(x, y, w, h, share, color) {
  Draw.rect(x, y, w, h, "#2d2a3e");
  Draw.rect(x, y, Math.ceil(w * share), h, color);
}

function wrap(words, width) {
  const lines = [""];
  for (const word of words.split(" ")) {
    const last = lines[lines.length - 1];
    if (last && (last.length + 1 + word.length) * LETTER > width) lines.push(word);
    else lines[lines.length - 1] = last ? `${last} ${word}` : word;
  }
  return lines;
}

/** Wraps a paragraph, and finds its words in capitals. Do it once, and keep the result for prose. */
const typeset = (words, width) => wrap(words, width).map(line => ({ line, loud: [...line.matchAll(/\b[A-Z]{2,}\b/g)] }));

/** Draws a typeset paragraph, and returns the y below it. */
function prose(lines, x, y) {
  lines.forEach(({ line, loud }, i) => {
    text(line, x, y + 12 * i);
    loud.forEach(word => text(word[0], x + LETTER * word.index, y + 12 * i, ink.gold));
  });
  return y + 12 * lines.length;
}

const tones = {
  step: [{ wave: "noise", freq: 300, duration: 0.03, volume: 0.15 }],
  tick: [{ freq: 660, duration: 0.03, volume: 0.3 }],
  hit: [{ wave: "noise", freq: 900, slide_to: 200, duration: 0.12 }],
  alarm: [{ wave: "saw", freq: 110, slide_to: 220, duration: 0.3, volume: 0.6 }],
  chime: [523, 659, 784].map((freq, i) => ({ wave: "triangle", freq, attack: 0.01 + 0.1 * i, duration: 0.7 })),
};
const sound = name => tones[name].forEach(tone => Audio.beep(tone));

const byTouch = () => Input.last_device() === "touch";

/** Where a finger has just come down, if one has and not on a touch control. A finger works the mouse. */
const tap = () => (byTouch() && Input.pressed("mouse_left") ? Input.pointer() : null);

/** How far a point is from a rectangle, or 0 if it is inside. */
const distance = (point, { x, y, w, h }) => Math.max(x - point.x, point.x - x - w, y - point.y, point.y - y - h, 0);

/** The index of the rectangle nearest a point, or -1 if none is near. A finger is wider than a line is tall. */
function nearest(point, places) {
  const distances = places.map(place => distance(point, place));
  const least = Math.min(...distances);
  return least < 16 ? distances.indexOf(least) : -1;
}

/** A list of [label, action] that the player picks from. */
class Menu {
  constructor(choices) {
    this.choices = choices;
    this.at = 0;
  }

  /** x and y are where it is drawn. */
  update(x, y) {
    const finger = tap();
    const tapped = finger ? nearest(finger, this.choices.map((_, i) => ({ x: x - 70, y: y + 16 * i - 3, w: 140, h: 16 }))) : -1;
    if (tapped >= 0) return this.choices[tapped][1]();
    const turn = Input.pressed("south") - Input.pressed("north");
    if (turn) sound("tick");
    this.at = (this.at + turn + this.choices.length) % this.choices.length;
    if (Input.pressed("confirm")) this.choices[this.at][1]();
  }

  draw(x, y) {
    this.choices.forEach(([label], i) => centered(i === this.at ? `→ ${label} ←` : label, x, y + 16 * i, i === this.at ? ink.gold : ink.text));
  }
}

const directions = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** The step asked for by a direction that passes a test, such as Input.pressed. */
const direction = test => directions[Object.keys(directions).find(name => test(name))];

/** Moves a number towards another, by at most a step. */
const toward = (from, to, step) => from + Math.max(-step, Math.min(step, to - from));

module.exports = { ink, view, TILE, LETTER, text, centered, right, sprite, outline, border, panel, bar, wrap, typeset, prose, sound, Menu, direction, toward,
  byTouch, tap, distance, nearest };
