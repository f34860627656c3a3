// Ashen Virtue's screens, and which of them has the keys. The story's rules are all in the data tables.

const { ink, view, centered, sprite, panel, typeset, prose, sound, Menu, direction, byTouch, tap } = require("./ui");
const story = require("./story");
const world = require("./world");
const talk = require("./talk");
const battle = require("./battle");
const sidebar = require("./sidebar");

const STEP_SECONDS = 0.125;
const SAVE = "pilgrimage";
const MAP_KEYS = { Arrows: "walk", Enter: "talk", C: "camp", Esc: "menu", F5: "save", F9: "load" };
const BATTLE_KEYS = { Arrows: "move", Enter: "strike", Tab: "target", G: "guard", F: "flee (edge)", Z: "auto" };

let game; // the entity
let screen; // the function that runs each frame
let menu = null;
let untilStep = 0;
let complaint = ""; // about a save that failed

const read = () => Entity.get_custom(game, "RealmState");

function init(e) {
  game = e;
  showTitle();
}

function update(e, dt) {
  screen(dt);
  // The other screens, and a conversation, are tapped directly.
  const needsControls = screen === play && !Entity.get_custom(game, "RealmState", "talking");
  Render.set_hidden(Entity.find_by_name("Touch controls"), !needsControls);
}

function showTitle() {
  Realm.new_game(game);
  Realm.travel(game, "isle", 13, 14);
  world.survey(game);
  const choices = [["Begin the pilgrimage", begin], ["Quit", () => Game.quit()]];
  if (Storage.exists(SAVE)) choices.unshift(["Continue", load]);
  const title = new Menu(choices);
  screen = () => {
    Camera.set_position(700 + 300 * Math.sin(Game.time() / 20), 380);
    Draw.rect(0, 0, 640, 360, "#100c20b8");
    world.drift(70, 14, "#d8d4dca0");
    centered("ASHEN VIRTUE", 320, 72, ink.gold, 50);
    centered("Eight fires, and one ember left to light them", 320, 128, ink.text);
    for (let i = 0; i < 8; i++) sprite("fire", 164 + 40 * i, 160, 32, { flip_x: Math.floor(Game.time() * 3 + i) % 2 === 0 });
    title.draw(320, 232);
    if (complaint) centered(complaint, 320, 320, ink.bad);
    title.update(320, 232);
  };
}

/** Shows a page of the story until a key is pressed. */
function showPage(page, next) {
  const paragraphs = page.paragraphs.map(words => typeset(words, 392));
  const height = paragraphs.reduce((sum, lines) => sum + 12 * lines.length + 10, 144);
  const top = 180 - height / 2;
  screen = () => {
    Draw.rect(0, 0, 640, 360, "#100c20");
    if (page.picture === "fire") world.drift(90, -30, ink.fire);
    else world.drift(70, 14, "#d8d4dca0");
    panel(100, top, 440, height);
    sprite(page.picture, 288, top + 8, 64);
    centered(page.title, 320, top + 80, ink.gold, 20);
    let y = top + 116;
    for (const lines of paragraphs) y = prose(lines, 124, y) + 10;
    centered(byTouch() ? "Tap to go on" : "Press Enter", 320, y + 6, ink.dim);
    if (Input.pressed("confirm") || tap()) next();
  };
}

function resume() {
  Realm.pause(game, false);
  menu = null;
  screen = play;
}

function begin() {
  Realm.new_game(game);
  sidebar.clear();
  sidebar.log("You shake the ash from your cloak. The keeper looks up.");
  showPage(story.prologue, resume);
}

/** Runs something that touches the disk, and tells the player how it went. */
function attempt(action, done) {
  try {
    action();
    complaint = "";
    resume();
    sidebar.log(done, ink.good);
  } catch (error) {
    complaint = "That did not work. The reason is in the log.";
    sidebar.log(complaint, ink.bad);
    warn(error.message);
  }
}

function save() {
  resume();
  attempt(() => Storage.save(SAVE, Realm.save(game)), "Saved.");
}

function load() {
  if (Storage.exists(SAVE)) attempt(() => Realm.load(game, Storage.load(SAVE)), "You take up the road again.");
  else sidebar.log("Nothing has been saved yet.", ink.dim);
}

function openMenu(title, choices) {
  Realm.pause(game, true);
  menu = Object.assign(new Menu(choices), { title });
}

function openCamp(s) {
  const rest = hours => () => {
    resume();
    Realm.rest(game, hours);
  };
  const until = hour => rest((hour - s.hour + 23) % 24 + 1);
  openMenu("Make camp", [["For an hour", rest(1)], ["Until morning", until(8)], ["Until dark", until(20)], ["Not now", resume]]);
}

function walk(s, dt) {
  untilStep -= dt;
  const fresh = direction(Input.pressed);
  const step = fresh ?? (untilStep <= 0 ? direction(Input.down) : null);
  if (Input.pressed("confirm") || Input.pressed("t")) talk.begin(game);
  else if (Input.pressed("c") || Input.pressed("pad_y")) openCamp(s);
  else if (Input.pressed("f5")) save();
  else if (Input.pressed("f9")) load();
  else if (Input.pressed("cancel")) openMenu("Paused", [["Go on", resume], ["Save", save], ["Load", load], ["Quit", () => Game.quit()]]);
  else if (step) {
    untilStep = STEP_SECONDS;
    Realm.move(game, ...step);
    if (Entity.get_custom(game, "RealmState", "steps") !== s.steps) return sound("step");
    untilStep = 1; // a wall, a locked door, or someone to talk to
    const ahead = who => [1, 2].some(n => who.x === s.x + n * step[0] && who.y === s.y + n * step[1]);
    if (Entity.get_custom(game, "RealmPeople", "people").some(ahead)) talk.begin(game);
  }
}

/** What each kind of event puts in the log: its words, their colour, and perhaps a sound. */
const NEWS = {
  reply: (v, s) => s.talking ? null : [`${v.name}: ${v.text}`],
  locked: v => [v.text, ink.fire],
  found: v => [`Found: ${v.name}.`, ink.gold, "chime"],
  virtue: v => Math.abs(v.delta) < 5 ? null
    : v.delta > 0 ? [`${sidebar.capital(v.virtue)} rises in you.`, ink.gold, "chime"] : [`${sidebar.capital(v.virtue)} gutters.`, ink.bad, "alarm"],
  gold: v => [v.delta > 0 ? `You are given ${v.delta} gold.` : `You pay ${-v.delta} gold.`, ink.gold],
  joined: v => [`${v.name} joins you.`, ink.good, "chime"],
  level: v => [`${v.name} reaches level ${v.level}.`, ink.good],
  rested: () => ["You wake, mended, under a little drift of ash.", ink.dim],
  healed: () => ["Your wounds close.", ink.good],
  hour: v => world.underground() ? null : { 6: ["The sky greys.", ink.dim], 19: ["The lamps are lit.", ink.dim] }[v.hour],
  battle: v => [`${v.name} bars the way!`, ink.bad],
  hit: v => [`${battle.nameOf(v.who)} hits ${battle.nameOf(v.target)} for ${v.damage}.`],
  down: v => [`${v.name} falls.`, ink.fire],
  spoils: v => [`You gain ${v.xp} experience${v.gold ? ` and ${v.gold} gold` : ""}.`, ink.gold],
  event: v => v.name === "ember" ? ["The armour falls apart. In the ash lies one live ember.", ink.gold, "chime"] : null,
};

function play(dt) {
  const s = read();
  for (const event of Entity.get_custom(game, "RealmEvents", "events")) {
    const [words, color, tone] = NEWS[event.kind]?.(event, s) ?? [];
    if (words) sidebar.log(words, color);
    if (tone) sound(tone);
    battle.hear(event);
  }
  battle.see(s.battle);

  const heroY = world.follow(game, s, dt);
  if (battle.active()) battle.draw();
  else world.draw(game, s);
  const keys = battle.active() ? BATTLE_KEYS : MAP_KEYS;
  sidebar.draw(s, world.name(), byTouch() ? {} : keys); // the touch buttons go where the keys are listed

  if (battle.active()) {
    battle.update(game, s.battle, dt);
  } else if (s.flags.kindled) {
    sound("chime");
    showPage(story.ending(s), showTitle);
  } else if (s.over) {
    Realm.effect(game, "travel:shrine,8,6; gold-10; wait:720; heal");
    showPage(story.defeat, resume);
  } else if (s.talking) {
    talk.draw(s.talking, heroY);
    talk.update(game, s.talking, heroY);
  } else if (menu) {
    const middle = view.x + view.w / 2;
    panel(middle - 80, 92, 160, 116);
    centered(menu.title, middle, 102, ink.fire, 20);
    menu.draw(middle, 136);
    if (Input.pressed("cancel")) resume();
    else menu.update(middle, 136);
  } else {
    walk(s, dt);
  }
}
