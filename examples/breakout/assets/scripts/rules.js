// Breakout's rules. rules.lua says the same in Lua.
const levels = Data.get("data/levels");
let paddle, ball;
let mode = "title"; // then "serve", "play" and "over"
let score = 0, best = 0, lives = 3, level = 1;

function show(name, text) {
  Hud.set_text(Entity.find_by_name(name), text);
}

function beep(from, to, seconds) {
  Audio.beep({ freq: from, slide_to: to, duration: seconds, volume: 0.3 });
}

function enter(nextMode, banner, hint) {
  mode = nextMode;
  show("Banner", banner);
  show("Hint", hint);
}

function onTouchScreen() {
  return Input.last_device() === "touch";
}

// What the player does to serve or to start, for a hint.
function serveWord() {
  return onTouchScreen() ? "TAP" : "SPACE";
}

function servePressed() {
  return Input.pressed("serve") || (onTouchScreen() && Input.pressed("mouse_left")); // a finger works the mouse
}

// Which way the paddle should go: after a finger, if one is down, and otherwise as the keys say.
function steering(dt) {
  const finger = Input.touches()[0];
  if (!finger) return Input.axis("left", "right");
  const gap = finger.position.x - Entity.get(paddle, "transform").position.x;
  const reach = Entity.get(paddle, "paddle").speed * Math.max(dt, 0.04); // it slows within this, so as not to overshoot
  return gap / reach;
}

function showStatus() {
  show("Score", score);
  show("Best", best);
  show("Lives", "♥".repeat(lives));
  show("Level", level);
}

function buildWall() {
  for (const brick of Entity.find_all("brick")) Entity.destroy(brick);
  levels[level - 1].rows.forEach((line, row) => {
    [...line].forEach((letter, column) => {
      const kind = Data.get("data/bricks", letter);
      if (!kind) return;
      Entity.spawn({
        prefab: "prefabs/brick.prefab",
        components: { transform: { position: [122 + 36 * column, 56 + 16 * row] }, rect: { color: kind.color } },
        custom: { Brick: { hits: kind.hits, points: kind.points } },
      });
    });
  });
}

function startLevel(number) {
  level = number;
  buildWall();
  Court.serve(ball, 0);
  enter("serve", "", `${levels[level - 1].id}\n${serveWord()} to serve`);
}

function finish(banner) {
  Court.serve(ball, 0);
  enter("over", banner, `You scored ${score}\n${serveWord()} to play again`);
}

function hit(brick) {
  const bag = Entity.get_custom(brick, "Brick");
  if (!bag) return; // it was hit twice in one frame
  beep(440 + 6 * bag.points, 660 + 6 * bag.points, 0.07);
  if (bag.hits > 1) {
    Entity.set_custom(brick, "Brick", "hits", bag.hits - 1);
    Render.set_opacity(brick, 0.5);
    return;
  }
  Entity.destroy(brick);
  Camera.shake(1.5, 0.1);
  score += bag.points;
  best = Math.max(best, score);
  if (Entity.find_all("brick").length > 0) return;
  if (level === levels.length) finish("YOU WIN!");
  else startLevel(level + 1);
}

function loseBall() {
  lives--;
  beep(300, 60, 0.5);
  Camera.shake(6, 0.35);
  if (lives === 0) finish("GAME OVER");
  else enter("serve", "", `${serveWord()} to serve`);
}

function followBall() {
  for (const event of Entity.get_custom(ball, "Court", "events")) {
    if (event.kind === "brick") hit(event.brick);
    if (event.kind === "paddle") beep(220, 330, 0.06);
    if (event.kind === "wall") beep(165, 165, 0.04);
    if (event.kind === "lost") loseBall();
  }
}

function init() {
  paddle = Entity.find_by_name("Paddle");
  ball = Entity.find_by_name("Ball");
  buildWall();
  showStatus();
  enter("title", "BREAKOUT", "← → to move, P to pause\nSPACE to start");
}

function update(e, dt) {
  Court.steer(paddle, steering(dt));
  if (servePressed() && mode === "serve") {
    Court.serve(ball, levels[level - 1].speed);
    enter("play", "", "");
  } else if (servePressed() && mode !== "play") {
    score = 0;
    lives = 3;
    startLevel(1);
  } else if (Input.pressed("pause")) {
    Game.pause(true);
  }
  followBall();
  showStatus();
}

function paused_update() {
  followBall(); // what it did in the frame of the pause is told to this round
  Draw.rect(104, 16, 432, 344, "#090a18e0", { z: 1 });
  Hud.text("PAUSED", 320, 180, { size: 50, origin: "center", shadow: "#4aa8f5", z: 1 });
  if (Input.pressed("pause")) Game.pause(false);
}
