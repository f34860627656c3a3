// Draws the game. Snapshots come 20 times a second, so things glide toward where the latest one puts them.
const COLORS = ["#3fe0f0", "#ff5d8f", "#a6e84a", "#b583ff", "#ff8c42", "#5b8cff", "#f2eee3", "#4ff0b0"];
const GOLD = "#ffd23f";
const INK = "#070914";
const TEXT = "#e6ebff";
const DIM = "#7f89b8";

let game = null; // the latest snapshot
let shown = new Map(); // by id: where each ship and gem is drawn
let rings = []; // flashes where gems were taken

function fade(color, opacity) {
  return color + Math.round(255 * opacity).toString(16).padStart(2, "0");
}

function toward(from, angle, distance) {
  return { x: from.x + Math.cos(angle) * distance, y: from.y + Math.sin(angle) * distance };
}

exports.take = function (snapshot) {
  const before = shown;
  shown = new Map();
  for (const thing of [...snapshot.ships, ...snapshot.gems]) {
    shown.set(thing.id, before.get(thing.id) ?? { x: thing.x, y: thing.y, angle: thing.angle, trail: [] });
  }
  for (const gem of game?.gems ?? []) {
    if (!shown.has(gem.id)) rings.push({ x: gem.x, y: gem.y, age: 0 });
  }
  game = snapshot;
};

exports.draw = function (dt) {
  if (!game) return;
  const ease = 1 - Math.exp(-dt * 22);
  for (const thing of [...game.ships, ...game.gems]) {
    const at = shown.get(thing.id);
    at.x += (thing.x - at.x) * ease;
    at.y += (thing.y - at.y) * ease;
  }
  drawField();
  game.ships.forEach(drawTrail);
  game.gems.forEach(drawGem);
  for (const ship of game.ships) drawShip(ship, ease);
  rings = rings.filter((ring) => (ring.age += dt * 3) < 1);
  for (const ring of rings) {
    for (let i = 0; i < 8; i++) {
      const spark = toward(ring, (i * Math.PI) / 4, 6 + 16 * ring.age);
      Draw.rect(spark.x - 1, spark.y - 1, 2, 2, fade(GOLD, 1 - ring.age));
    }
  }
  drawBoard();
};

exports.notice = function (title, words) {
  Draw.rect(82, 122, 340, 116, "#3a4a9c");
  Draw.rect(84, 124, 336, 112, INK);
  Hud.text(title, 252, 136, { size: 20, color: GOLD, origin: "top" });
  Hud.text(words, 252, 166, { color: TEXT, origin: "top", wrap: 316 });
};

function drawField() {
  const [x, y, w, h] = game.field;
  Draw.rect(x - 4, y - 4, w + 8, h + 8, "#18204a");
  Draw.rect(x - 2, y - 2, w + 4, h + 4, "#4459c4");
  Draw.rect(x, y, w, h, "#0e1330");
  for (const radius of [160, 120, 80]) Draw.circle(x + w / 2, y + h / 2, radius, "#3a4fc00e");
  for (let i = 24; i < w; i += 24) Draw.rect(x + i, y, 1, h, "#5a70e018");
  for (let i = 24; i < h; i += 24) Draw.rect(x, y + i, w, 1, "#5a70e018");
  for (const p of game.pillars) {
    Draw.circle(p.x + 2, p.y + 4, p.r + 1, "#00000060");
    Draw.circle(p.x, p.y, p.r, "#4459c4");
    Draw.circle(p.x, p.y, p.r - 2, "#1c2558");
    Draw.circle(p.x, p.y, p.r - 9, "#2b3880");
    Draw.circle(p.x, p.y, 4, "#8fa2ff");
  }
}

// A short, wide line on the slant is a diamond.
function diamond(x, y, size, color) {
  Draw.line([x - size / 2, y - size / 2], [x + size / 2, y + size / 2], size * Math.SQRT2, color);
}

function drawGem(gem) {
  const { x, y } = shown.get(gem.id);
  const pulse = Math.sin(Game.time() * 5 + gem.id);
  Draw.circle(x, y, gem.r + 4 + pulse, "#ffd23f20");
  diamond(x, y, gem.r + 1, "#d98a1f");
  diamond(x, y - 1, gem.r - 1, GOLD);
  Draw.rect(x - 2, y - 3, 2, 2, "#ffffff");
}

function drawTrail(ship) {
  const at = shown.get(ship.id);
  if (Game.frame() % 3 === 0) at.trail = [{ x: at.x, y: at.y, hot: ship.dashing }, ...at.trail.slice(0, 7)];
  at.trail.forEach((spot, i) => {
    const left = 1 - i / 8;
    Draw.circle(spot.x, spot.y, 1 + (ship.r - 3) * left, fade(COLORS[ship.color], (spot.hot ? 0.7 : 0.3) * left));
  });
}

function drawShip(ship, ease) {
  const at = shown.get(ship.id);
  const color = COLORS[ship.color];
  const turn = ship.angle - at.angle;
  at.angle += Math.atan2(Math.sin(turn), Math.cos(turn)) * ease;
  const mine = ship.id === game.you;
  if (mine) Draw.circle(at.x, at.y, ship.r + 6, fade(color, 0.22));
  Draw.circle(at.x, at.y, ship.r + 1, mine || ship.dashing ? "#ffffff" : INK);
  Draw.circle(at.x, at.y, ship.r - 0.5, ship.dazed ? "#596080" : color);
  for (const side of [-0.7, 0.7]) {
    const eye = toward(at, at.angle + side, 5);
    const pupil = toward(eye, at.angle, 1);
    Draw.circle(eye.x, eye.y, 3.2, "#ffffff");
    Draw.circle(pupil.x, pupil.y, 1.8, INK);
  }
  for (let i = 0; ship.dazed && i < 3; i++) {
    const star = toward(at, Game.time() * 8 + i * 2.1, ship.r + 5);
    diamond(star.x, star.y, 2.5, "#ffffff");
  }
  const below = at.y < game.field[1] + 30;
  Hud.text(ship.name, at.x, at.y + (below ? 15 : -15), { color, shadow: INK, origin: below ? "top" : "bottom" });
}

function drawBoard() {
  const [x, w] = [504, 128];
  const seconds = Math.ceil(Math.max(game.clock, 0));
  Draw.rect(x, 8, w, 344, "#0e1330");
  Hud.text("ARENA", x + w / 2, 16, { size: 30, color: GOLD, shadow: "#8a4a10", origin: "top" });
  Hud.text(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`, x + w / 2, 52, {
    size: 20,
    color: seconds <= 10 ? COLORS[1] : TEXT,
    origin: "top",
  });

  const ranked = [...game.ships].sort((a, b) => b.score - a.score || a.id - b.id);
  ranked.forEach((ship, i) => {
    const y = 84 + 24 * i;
    const color = COLORS[ship.color];
    const mine = ship.id === game.you;
    Draw.rect(x + 6, y, w - 12, 21, mine ? "#2b3880" : "#161d45");
    Draw.rect(x + 6, y + 19, ((w - 12) * ship.score) / Math.max(ranked[0].score, 1), 2, color);
    Hud.text(ship.name, x + 11, y + 5, { color });
    if (mine || ship.bot) Hud.text(mine ? "you" : "bot", x + w - 32, y + 5, { color: mine ? TEXT : DIM, origin: "top_right" });
    Hud.text(ship.score, x + w - 10, y + 5, { color: TEXT, origin: "top_right" });
  });

  const me = game.ships.find((ship) => ship.id === game.you);
  Hud.text("DASH", x + 8, 288, { color: me.ready === 1 ? TEXT : DIM });
  Draw.rect(x + 40, 289, w - 48, 7, "#161d45");
  Draw.rect(x + 40, 289, (w - 48) * me.ready, 7, me.ready === 1 ? COLORS[me.color] : DIM);
  Hud.text("Arrows gather gems.\nSpace rams a ship,\nand its gems spill.", x + 8, 308, { color: DIM, spacing: 2 });

  if (game.clock <= 0) {
    const tied = ranked[1]?.score === ranked[0].score;
    exports.notice(tied ? "A draw" : `${ranked[0].name} wins`, `with ${ranked[0].score} gems\n\nThe next round is about to start`);
  }
}
