// The map, the people on it and the light. The realm package fills the ground layer; this dresses it.

const { view, TILE, sprite, toward } = require("./ui");
const { LIT } = require("./story");

const ATLAS = "atlases/tiles.json";
const WALLS = "HWtRX";
const UNDERGROUND = ["deep", "hearth"];

let map = { id: "" };
let lights = [];
let braziers = [];
const hero = { x: 0, y: 0, flip: false };

/** Finds a new map's lights, and gives its water shores and its walls shadows. */
function survey(e) {
  map = Entity.get_custom(e, "RealmMap");
  const frames = Assets.frames(ATLAS);
  const edges = [];
  lights = [];
  braziers = [];
  map.rows.forEach((row, y) => [...row].forEach((glyph, x) => {
    const around = [map.rows[y - 1]?.[x], row[x + 1], map.rows[y + 1]?.[x], row[x - 1]];
    const shores = around.reduce((sum, other, side) => sum + (other && !"~#".includes(other) ? 1 << side : 0), 0);
    const shaded = WALLS.includes(around[0]) && !`${WALLS}+GYck`.includes(glyph);
    edges.push(1 + frames.indexOf(glyph === "~" && shores ? `shore${shores}` : shaded ? "shadow" : ""));
    if ("tlFW".includes(glyph)) lights.push({ x, y, radius: glyph === "W" ? 40 : 84 });
    if (glyph === "f" && map.id === "shrine") braziers.push({ x, y });
  }));
  Tilemap.set_layer(Entity.find_by_name("Ground"), "edges", map.width, edges);
}

/** Slides the drawn hero after the real one, and aims the camera. Returns how far down the screen the hero is. */
function follow(e, s, dt) {
  if (s.map !== map.id) survey(e);
  const far = Math.abs(s.x - hero.x) + Math.abs(s.y - hero.y) > 2;
  if (s.x !== hero.x) hero.flip = s.x < hero.x && !far;
  hero.x = far ? s.x : toward(hero.x, s.x, dt * 8);
  hero.y = far ? s.y : toward(hero.y, s.y, dt * 8);
  const corner = (at, tiles, span) => Math.max(0, Math.min((at + 0.5) * TILE - span / 2, tiles * TILE - span));
  const top = corner(hero.y, map.height, view.h);
  Camera.set_position(corner(hero.x, map.width, view.w) - view.x + 320, top - view.y + 180);
  return hero.y * TILE - top + view.y;
}

const put = (frame, x, y, flip = false) => sprite(frame, Math.round(x * TILE), Math.round(y * TILE), TILE, { world: true, z: 1, flip_x: flip });

const flame = (x, y, radius) => Light.shine((x + 0.5) * TILE, (y + 0.5) * TILE, radius, { color: "#ffa838", intensity: 1.3, flicker: 0.15 });

function draw(e, s) {
  const beat = Math.floor(Game.time() * 2);
  const dark = UNDERGROUND.includes(map.id) ? 1 : 1 - s.daylight;
  braziers.forEach(({ x, y }, i) => {
    if (s.virtues[i].value < LIT) return;
    put("fire", x, y, beat % 2 === 0);
    flame(x, y, 72);
  });
  for (const mark of s.marks) put(mark.kind === "item" ? "chest" : mark.gid, mark.x, mark.y, mark.x > s.x);
  for (const who of Entity.get_custom(e, "RealmPeople", "people")) {
    const breath = who.awake && who.id !== "altar" ? (beat + who.x) % 2 : 0;
    put(who.gid, who.x, who.y - breath / 16);
    if (!who.awake) Hud.text("zZ", who.x * TILE + 22, who.y * TILE - 2 - 2 * (beat % 2), { world: true, z: 4, shadow: "#000000" });
  }
  const stride = hero.x !== s.x || hero.y !== s.y ? Math.floor(Game.time() * 12) % 2 : 0;
  put(s.party[0].gid, hero.x, hero.y - stride / 16, hero.flip);
  Light.set_ambient([1 - 0.76 * dark * dark, 1 - 0.75 * dark, 1 - 0.6 * dark]); // a red sky, half way
  Light.shine((hero.x + 0.5) * TILE, (hero.y + 0.5) * TILE, 150, { color: "#e0c090" });
  for (const { x, y, radius } of lights) flame(x, y, radius);
  if (!UNDERGROUND.includes(map.id)) drift(26, 14, "#d8d4dca0");
}

/** Specks that cross the screen at a speed: ash falls, and sparks rise. */
function drift(count, speed, color) {
  const t = Game.time();
  for (let i = 0; i < count; i++) {
    const y = (i * 97 + t * speed * (1 + (i % 5) / 4)) % 360;
    Draw.rect(Math.round((i * 233 + 12 * Math.sin(t * 0.7 + i) + 20) % 640), Math.round(y < 0 ? y + 360 : y), 2, 2, color);
  }
}

module.exports = { survey, follow, draw, drift, name: () => map.name, underground: () => UNDERGROUND.includes(map.id) };
