// Coral Drive: the title, then a countdown, a race and a result for each stage. The road itself is the scaler's.
const hud = require("./hud");
const scenery = require("./scenery");
const sound = require("./sound");

const STAGES = Data.get("data/cd_stages");

let pilot; // the autopilot that -autopilot asked for
let mode, since; // a key of modes, and the seconds spent in it
let times, best; // this game's and the record, in seconds, by stage
let wheel = 0;

function enter(next) {
  mode = next;
  since = 0;
  Render.set_hidden(Entity.find_by_name("Touch controls"), mode === "title" || mode === "result");
}

// Whether the player asks to go on, with a button or with a tap anywhere. A finger works the mouse.
function goesOn() {
  return Input.pressed("start") || (Input.last_device() === "touch" && Input.pressed("mouse_left"));
}

function showTitle(e) {
  Entity.add(e, "cd_autopilot", {});
  Scaler.start(e);
  sound.stop();
  enter("title");
}

function newGame(e) {
  Entity.remove(e, "cd_autopilot");
  if (pilot) Entity.add(e, "cd_autopilot", pilot);
  Scaler.quit(e);
  Entity.set(e, "cd_drive", "which", 0); // an idle car is parked on the selected stage's line
  times = {};
  sound.start();
  enter("countdown");
}

function finish(drive, event) {
  if (event.kind === "finished") {
    times[drive.stage] = drive.elapsed;
    if (!pilot && !(best[drive.stage] <= drive.elapsed)) {
      best[drive.stage] = drive.elapsed;
      Storage.save("best", best);
    }
  }
  if (pilot) print(event.kind, event.stage, event.seconds.toFixed(2));
  enter("result");
}

const modes = {
  title(e, drive) {
    hud.title(since);
    if (goesOn()) newGame(e);
    else if (drive.phase !== "driving") Scaler.next(e);
  },

  countdown(e, drive, dt) {
    hud.dashboard(drive, STAGES, since);
    hud.banner(String(Math.max(3 - Math.floor(since), 1)), drive.stage_name);
    if (since === dt || Math.floor(since) > Math.floor(since - dt)) sound.count(since >= 3);
    if (since >= 3) {
      wheel = 0;
      Scaler.start(e);
      enter("race");
    }
  },

  race(e, drive) {
    hud.dashboard(drive, STAGES, since);
    if (since < 1) hud.banner("GO!", "");
    for (const event of drive.events) {
      sound.play(event);
      if (event.kind === "bumped") Camera.shake(3, 0.25);
      if (event.kind === "finished" || event.kind === "timeup") finish(drive, event);
    }
    if (Input.pressed("start")) Game.pause(true);
  },

  result(e, drive) {
    const more = drive.phase === "finished" && drive.stage !== STAGES[STAGES.length - 1].id;
    hud.result(drive.phase === "timeup" ? "TIME UP" : more ? "STAGE CLEAR" : "YOU WIN!", STAGES, times, best);
    if (since < (more ? 4 : 8) && !(since > 1 && goesOn())) return;
    if (more) {
      Scaler.quit(e);
      Scaler.next(e);
      enter("countdown");
    } else if (pilot) newGame(e);
    else showTitle(e);
  },
};

function init(e) {
  pilot = Scene.args();
  best = Storage.load("best") ?? {};
  Audio.play_music("sounds/theme.wav", { volume: 0.45 });
  if (pilot) newGame(e);
  else showTitle(e);
}

function fixed_update(e, dt) {
  if (mode !== "race") return;
  // The wheel takes a moment to turn, so that a key can steer by less than full lock.
  wheel += Math.max(-7 * dt, Math.min(7 * dt, Input.axis("left", "right") - wheel));
  Scaler.input(e, wheel, Input.value("throttle"), Input.value("brake"));
}

function update(e, dt) {
  const drive = Entity.get_custom(e, "cd_drive");
  since += dt;
  scenery.draw(drive);
  sound.engine(drive, scenery.skidding(drive));
  modes[mode](e, drive, dt);
  if (mode !== "title" && Input.pressed("back")) showTitle(e);
}

function paused_update(e) {
  const drive = Entity.get_custom(e, "cd_drive");
  scenery.draw(drive);
  hud.dashboard(drive, STAGES, since);
  hud.banner("PAUSED", "");
  if (goesOn()) Game.pause(false);
}
