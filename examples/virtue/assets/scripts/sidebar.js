// All that surrounds the view: the clock, the party, the virtues and the log.

const { ink, view, text, right, sprite, border, panel, bar, wrap } = require("./ui");
const { LIT, errand, carried } = require("./story");

const [X, W] = [432, 200];

let lines = [];

function log(words, color = ink.text) {
  lines = lines.concat(wrap(words, view.w - 12).map(line => ({ line, color }))).slice(-4);
}

const capital = word => word[0].toUpperCase() + word.slice(1);
const twoDigits = n => `${n}`.padStart(2, "0");

function drawClock(s, place) {
  panel(X, 8, W, 32);
  Draw.rect(X + 4, 12, 24, 24, [0.06 + 0.25 * s.daylight, 0.06 + 0.48 * s.daylight, 0.18 + 0.62 * s.daylight]);
  Draw.circle(X + 16, 24, 7, s.daylight > 0.4 ? ink.gold : ink.text);
  if (s.daylight <= 0.4) Draw.circle(X + 19, 22, 6, [0.06 + 0.25 * s.daylight, 0.06 + 0.48 * s.daylight, 0.18 + 0.62 * s.daylight]);
  text(place, X + 34, 13, ink.fire);
  text(`Day ${s.day}, ${twoDigits(s.hour)}:${twoDigits(s.minute)}`, X + 34, 26);
  right(`${s.gold} gold`, X + W - 5, 26, ink.gold);
}

function drawParty(s) {
  panel(X, 48, W, 136);
  for (let i = 0; i < 4; i++) {
    const m = s.party[i], y = 51 + 33 * i;
    Draw.rect(X + 3, y, 32, 31, m && s.battle?.turn === m.id ? "#7a6230" : m ? "#3a3452" : "#1b1729");
    if (!m) continue;
    sprite(m.gid, X + 3, y - 1, 32, { color: m.hp > 0 ? "#ffffff" : "#605060" });
    text(m.name, X + 40, y + 2, m.hp > 0 ? ink.text : ink.bad);
    right(`Lv${m.level} At${m.attack} Df${m.defense}`, X + W - 5, y + 2, ink.dim);
    bar(X + 40, y + 15, 114, 6, m.hp / m.max_hp, 3 * m.hp < m.max_hp ? ink.bad : ink.good);
    bar(X + 40, y + 23, 114, 2, m.next_xp ? m.xp / m.next_xp : 1, "#8657b8");
    right(`${m.hp}/${m.max_hp}`, X + W - 5, y + 15);
  }
}

function drawVirtues(s) {
  panel(X, 192, W, 104);
  s.virtues.forEach(({ name, value }, i) => {
    const x = X + 4 + 98 * (i % 2), y = 195 + 19 * Math.floor(i / 2), lit = value >= LIT;
    sprite(lit ? "fire" : "embers", x, y, 16);
    text(capital(name), x + 19, y + 2, lit ? ink.gold : ink.dim);
    bar(x + 19, y + 13, 72, 2, value / s.virtue_max, lit ? ink.fire : ink.dim);
    Draw.rect(x + 19 + Math.round(72 * LIT / s.virtue_max), y + 12, 1, 4, ink.text);
  });
  text(errand(s), X + 6, 273);
  text(wrap(carried(s.flags).join(" ") || "Your pack is empty.", W - 8)[0], X + 6, 285, ink.dim);
}

function draw(s, place, keys) {
  Draw.rect(0, 0, 640, view.y, ink.frame);
  Draw.rect(0, 0, view.x, 360, ink.frame);
  Draw.rect(view.x + view.w, 0, 640, 360, ink.frame);
  Draw.rect(0, view.y + view.h, 640, 360, ink.frame);
  border(view.x, view.y, view.w, view.h);
  drawClock(s, place);
  drawParty(s);
  drawVirtues(s);
  panel(view.x, 304, view.w, 48);
  lines.forEach(({ line, color }, i) => text(line, view.x + 6, 307 + 11 * i, color));
  panel(X, 304, W, 48);
  Object.keys(keys).forEach((key, i) => {
    const x = X + 6 + 102 * (i % 2), y = 310 + 13 * Math.floor(i / 2);
    text(key, x, y, ink.gold);
    text(keys[key], x + 6 * key.length + 6, y, ink.dim);
  });
}

module.exports = { log, clear: () => (lines = []), draw, capital };
