// The conversation panel. The player types a word, or picks one that this person is known to answer.

const { ink, view, LETTER, text, right, sprite, panel, typeset, prose, sound, direction } = require("./ui");

const HEIGHT = 140;

let typed = "";
let asked = "";
let picked = false; // so that typing replaces the word
let listening = false;
let reply = { words: "", lines: [] };

function begin(e) {
  Realm.talk(e);
  Realm.say(e, "look");
  typed = asked = "";
  listening = false;
}

const offered = talking => talking.topics.filter(word => talking.all.includes(word)).concat("bye");

function update(e, talking) {
  // A letter key that walked the party here must be let go before it counts as typing.
  listening ||= !direction(Input.down);
  if (listening && Input.text()) [typed, picked] = [((picked ? "" : typed) + Input.text()).trimStart().slice(0, 20), false];
  if (Input.pressed("backspace")) [typed, picked] = [typed.slice(0, -1), false];
  const turn = ["tab", "right", "pad_right"].some(key => Input.pressed(key)) - ["left", "pad_left"].some(key => Input.pressed(key));
  if (turn) {
    const words = offered(talking);
    const at = words.indexOf(typed);
    picked = true;
    typed = at < 0 ? words.find(word => word.startsWith(typed.toLowerCase())) ?? words[0] : words[(at + turn + words.length) % words.length];
  }
  if (Input.pressed("cancel")) {
    typed = asked = "";
    Realm.end_talk(e);
  } else if (Input.pressed("enter") || Input.pressed("pad_a")) {
    [asked, typed] = [typed.trim() || "bye", ""];
    Realm.say(e, asked);
    sound("tick");
  }
}

/** The panel keeps clear of the hero, who is at heroY on the screen. */
function draw(talking, heroY) {
  const [x, y, w] = [view.x, heroY > 180 ? view.y : 352 - HEIGHT, view.w];
  panel(x, y, w, HEIGHT);
  Draw.rect(x + 8, y + 8, 52, 52, "#3a3452");
  sprite(talking.gid, x + 10, y + 10, 48);
  text(talking.name, x + 68, y + 8, ink.fire);
  if (asked) right(`"${asked}"`, x + w - 8, y + 8, ink.dim);
  if (reply.words !== talking.last) reply = { words: talking.last, lines: typeset(talking.last, w - 76) };
  prose(reply.lines, x + 68, y + 23);

  let [left, top] = [x + 8, y + 87];
  for (const word of offered(talking)) {
    const width = word.length * LETTER + 5;
    if (left + width > x + w - 8) [left, top] = [x + 8, top + 15];
    Draw.rect(left, top, width, 13, word === typed ? ink.gold : ink.frame);
    text(word, left + 3, top + 2, word === typed ? ink.well : "#b9b4d0");
    left += width + 3;
  }
  Draw.rect(x + 8, y + HEIGHT - 21, w - 16, 15, "#07060c");
  text(`> ${typed}${Game.time() % 1 < 0.6 ? "_" : ""}`, x + 12, y + HEIGHT - 18, ink.gold);
  right("Tab picks · Enter asks · Esc leaves", x + w - 12, y + HEIGHT - 18, ink.dim);
}

module.exports = { begin, update, draw };
