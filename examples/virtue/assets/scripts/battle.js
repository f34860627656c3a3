// The battle screen. The rules are the package's; this paces the turns and shows the blows.

const { ink, view, TILE, centered, sprite, outline, bar, sound, direction, toward } = require("./ui");

const LEFT = view.x + TILE;
const MIDDLE = view.x + view.w / 2;
const PAUSE = 0.35;
const OUTCOMES = { won: "Victory", lost: "Defeat", fled: "You get away", draw: "Both sides withdraw" };

/** A map's character gives the battlefield's ground, and the obstacle that stands on it. */
const SCENERY = {
  "T": ["grass", "tree"], "%": ["swamp", "tree"], "#": ["boards", "boulder"], ":": ["sand", "boulder"], "=": ["road", "boulder"],
  ";": ["cavern", "boulder"], ">": ["cavern", "boulder"], "G": ["floor", "pillar"], "_": ["floor", "pillar"], "r": ["floor", "pillar"],
};

let shown = null; // the last battle seen, which stays up a moment after it ends
let places, blows, target, auto, delay, outcome;

const fighter = id => shown.fighters.find(f => f.id === id);
const screen = at => ({ x: Math.round(LEFT + at.x * TILE), y: Math.round(view.y + at.y * TILE) });

function see(battle) {
  if (!battle) return;
  if (!shown || outcome) {
    places = Object.fromEntries(battle.fighters.map(f => [f.id, { x: f.x, y: f.y }]));
    [blows, target, auto, delay, outcome] = [[], "", false, 2 * PAUSE, ""];
    sound("alarm");
  }
  if (shown?.turn !== battle.turn || shown.moves !== battle.moves) target = battle.in_reach.includes(target) ? target : battle.nearest;
  shown = battle;
}

function hear(event) {
  if (!shown) return;
  if (event.kind === "hit" && fighter(event.target)) {
    blows.push({ ...event, age: 0 });
    sound("hit");
  }
  if (event.kind === "down" && fighter(event.who)) fighter(event.who).hp = 0;
  if (event.kind === "battle_over") [outcome, delay] = [event.outcome, 1.2];
}

function command(e, b) {
  const me = fighter(b.turn);
  const foes = b.fighters.filter(f => !f.party && f.hp > 0);
  if (!foes.some(f => f.id === target)) target = b.nearest;
  const step = direction(Input.pressed);
  const bumped = step && foes.find(f => f.x === me.x + step[0] && f.y === me.y + step[1]);
  if (bumped) Realm.battle_attack(e, bumped.id);
  else if (step) Realm.battle_move(e, ...step);
  else if (Input.pressed("tab") || Input.pressed("pad_x")) target = foes[(foes.findIndex(f => f.id === target) + 1) % foes.length].id;
  else if (Input.pressed("g") || Input.pressed("pad_b")) Realm.battle_guard(e);
  else if (Input.pressed("f") || Input.pressed("pad_back")) Realm.battle_flee(e);
  else if (!Input.pressed("confirm")) return;
  else if (b.in_reach.includes(target)) Realm.battle_attack(e, target);
  else if (b.moves > 0) Realm.battle_approach(e, target);
  else Realm.battle_end_turn(e);
  delay = PAUSE;
}

function update(e, battle, dt) {
  delay -= dt;
  blows = blows.filter(blow => (blow.age += dt) < 0.8);
  for (const f of shown.fighters) places[f.id] = { x: toward(places[f.id].x, f.x, dt * 14), y: toward(places[f.id].y, f.y, dt * 14) };
  if (!battle) {
    if (delay <= 0 || Input.pressed("confirm")) shown = null;
    return;
  }
  if (Input.pressed("z") || Input.pressed("pad_y")) auto = !auto;
  if (battle.can_act && !auto) return command(e, battle);
  if (delay > 0) return;
  if (battle.can_act) Realm.battle_auto(e);
  else Realm.battle_ai(e);
  delay = PAUSE;
}

function drawField() {
  const [ground, obstacle] = SCENERY[shown.terrain] ?? ["grass", "boulder"];
  for (let y = 0; y < 9; y++) {
    for (let x = -1; x <= 11; x++) {
      const at = screen({ x, y });
      sprite(ground, at.x, at.y);
      if ((x + y) % 2) Draw.rect(at.x, at.y, TILE, TILE, "#00000012");
      if (shown.ground[y][x] !== ".") sprite(obstacle, at.x, at.y);
    }
  }
  for (const x of [view.x, LEFT + 11 * TILE]) Draw.rect(x, view.y, TILE, view.h, "#0b091280");
}

function drawFighter(f, choosing) {
  const { x, y } = screen(places[f.id]);
  if (f.hp === 0) return sprite(f.gid, x + 16, y + 20, TILE, { origin: "center", rotation: 90, color: "#40384870" });
  if (f.id === shown.turn && !outcome) outline(x, y, TILE, TILE, ink.gold, 2);
  if (f.id === target && choosing) outline(x, y, TILE, TILE, shown.in_reach.includes(target) ? ink.bad : "#ffffff80", 2);
  const struck = blows.some(blow => blow.target === f.id && blow.age < 0.15);
  sprite(f.gid, x + (struck ? 2 : 0), y - 2, TILE, { flip_x: !f.party, color: struck ? "#ff7060" : "#ffffff" });
  Draw.rect(x + 3, y + 27, 26, 5, "#0b0912");
  bar(x + 4, y + 28, 24, 3, f.hp / f.max_hp, f.guarding ? "#a5d8ee" : f.party ? ink.good : ink.bad);
}

function drawPrompt() {
  const me = fighter(shown.turn);
  Draw.rect(MIDDLE - 120, view.y, 240, 14, "#0b091290");
  centered(`${me.name}: ${shown.moves} to walk, reach ${me.reach}${shown.can_flee ? ", can flee" : ""}`, MIDDLE, view.y + 3, ink.gold);
}

function draw() {
  const choosing = shown.can_act && !auto && !outcome;
  drawField();
  if (choosing) drawPrompt();
  for (const f of shown.fighters) if (f.hp === 0) drawFighter(f);
  for (const f of shown.fighters) if (f.hp > 0) drawFighter(f, choosing);
  for (const blow of blows) {
    const [from, to] = [blow.who, blow.target].map(id => screen({ x: places[id].x + 0.5, y: places[id].y + 0.5 }));
    if (blow.age < 0.15) Draw.line(from, to, 2, "#fff2c0c0");
    centered(`${blow.damage}`, to.x, to.y - 24 - 20 * blow.age, fighter(blow.target).party ? ink.bad : ink.gold, 20);
  }
  if (outcome) {
    Draw.rect(view.x, 128, view.w, 44, "#0b0912d0");
    centered(OUTCOMES[outcome], MIDDLE, 141, ink.gold, 20);
  }
}

module.exports = { see, hear, update, draw, active: () => shown !== null, nameOf: id => (shown && fighter(id)?.name) ?? id };
