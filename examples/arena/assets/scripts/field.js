// Draws the field, and the room's pillars and gems. Their transforms are already interpolated.
const { GOLD, circle, diamond, fade, rect, toward } = require("./paint");

let bursts = []; // of sparks, where gems were collected

function init(e) {
  Online.on("collected", (at) => bursts.push({ ...at, age: 0 }));
}

function update(e, dt) {
  const round = Entity.find_by_name("Round");
  if (!round) return;
  drawFloor(Entity.get(round, "round", "field"));
  for (const pillar of Entity.find_all("pillar")) drawPillar(Transform.world_position(pillar));
  for (const gem of Entity.find_all("gem")) drawGem(Transform.world_position(gem));
  for (const burst of bursts) burst.age += 3 * dt;
  bursts = bursts.filter((burst) => burst.age < 1);
  bursts.forEach(drawBurst);
}

function drawFloor({ x, y, w, h }) {
  rect(x - 4, y - 4, w + 8, h + 8, "#18204a");
  rect(x - 2, y - 2, w + 4, h + 4, "#4459c4");
  rect(x, y, w, h, "#0e1330");
  for (const radius of [160, 120, 80]) circle(x + w / 2, y + h / 2, radius, "#3a4fc00e");
  for (let i = 24; i < w; i += 24) rect(x + i, y, 1, h, "#5a70e018");
  for (let i = 24; i < h; i += 24) rect(x, y + i, w, 1, "#5a70e018");
}

function drawPillar({ x, y }) {
  circle(x + 2, y + 4, 21, "#00000060");
  circle(x, y, 20, "#4459c4");
  circle(x, y, 18, "#1c2558");
  circle(x, y, 11, "#2b3880");
  circle(x, y, 4, "#8fa2ff");
}

function drawGem({ x, y }) {
  const pulse = Math.sin(Game.time() * 5 + x / 40);
  circle(x, y, 9 + pulse, "#ffd23f20");
  diamond(x, y, 6, "#d98a1f");
  diamond(x, y - 1, 4, GOLD);
  rect(x - 2, y - 3, 2, 2, "#ffffff");
}

function drawBurst(burst) {
  for (let i = 0; i < 8; i++) {
    const spark = toward(burst, (i * Math.PI) / 4, 6 + 16 * burst.age);
    rect(spark.x - 1, spark.y - 1, 2, 2, fade(GOLD, 1 - burst.age), 2);
  }
}
