// The words that are not in anyone's mouth.

/** What a virtue must reach for its brazier to burn. The altar's row in data/people asks the same. */
const LIT = 60;

const prologue = {
  title: "The Isle of Cinder",
  picture: "altar",
  paragraphs: [
    "For nine hundred years a flame burned at the shrine, and the isle was warm. Forty years ago it went out. It has snowed ash ever since, and people have grown used to it.",
    "You are a pilgrim who came to see the flame. Nobody had told you.",
    "Walk up to people to talk, and type a word to ask about it. They say the useful ones in CAPITALS. Begin with the keeper, and ask about her JOB.",
  ],
};

function ending(s) {
  const slips = [s.flags.boasted && "a boast", s.flags.bribed && "a bribe"].filter(Boolean);
  return {
    title: "The Flame Takes",
    picture: "fire",
    paragraphs: [
      "It is a small flame, and everyone who comes to see it says so. Then they go home, and return a borrowed spade, or sit an hour with someone tiresome, and it is a little larger.",
      s.flags.forgiven
        ? "An old man comes down from the mountain without his armour. He keeps pigs with Pell now, and is often wrong, and is said to be happy."
        : "Maurin's armour stands by the door of the shrine. Pell dusts it, and wonders what the boy meant to tell him.",
      `The ash stops on day ${s.day}, after ${s.steps} steps${slips.length ? ` and ${slips.join(" and ")}` : ""}. The next thing that falls is rain.`,
    ],
  };
}

const defeat = {
  title: "The Ash Covers You",
  picture: "skeleton",
  paragraphs: [
    "Keeper Ansa finds you on her rounds, and brings you home in the barrow that she uses for sweepings.",
    "Camp when you are hurt, and do not go alone. Three people on this isle would JOIN you.",
  ],
};

function errand(s) {
  const lit = s.virtues.filter(v => v.value >= LIT).length;
  if (s.flags.ember) return "Bring the EMBER to the altar.";
  if (s.flags.blessed) return "Seek Maurin, in the north-east.";
  if (lit === s.virtues.length) return "Tell the altar the old word.";
  if (s.heard.includes("honesty")) return `Light the braziers: ${lit} of 8.`;
  return "Ask the keeper of the FLAME.";
}

/** What the party carries: an item's flag, and the flag that says it has been handed over. */
const items = {
  purse: "purse_returned", sword: "oath_kept", salve: "pim_well", ledger: "verdict",
  pearl: "pearl_sold", lantern: "", letter: "forgiven", ember: "kindled",
};
const carried = flags => Object.keys(items).filter(item => flags[item] && !flags[items[item]]);

module.exports = { LIT, prologue, ending, defeat, errand, carried };
