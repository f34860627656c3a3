-- The words that are not in anyone's mouth.

local story = {}

story.prologue = {
  title = "The Morning of the Crowning",
  picture = "crown",
  "King Aldous died on Tuesday, after thirty years of ruling well and sleeping badly. Today his daughter was to be crowned, and the crown is gone.",
  "You are Edda, the youngest knight of Harrow Keep, and the only one who was not at the wake.",
  "Walk up to people to talk, and type a word to ask about it. They say the useful ones in CAPITALS. Begin by asking the steward about the CROWN.",
}

story.defeat = {
  title = "Carried Home",
  picture = "bed",
  "A carter finds you, and charges five gold to take you back to the keep under his turnips.",
  "Camp when you are hurt. The miller's daughter and the captain might both JOIN you.",
}

function story.ending(s)
  local closing = ("She is crowned on day %d. The feast is cold, and nobody minds."):format(s.day)
  if s.flags.king_at_peace then
    return {
      title = "Forty-One Names",
      picture = "princess",
      "You give her the muster roll, and tell her what her father did at Greywater, and what he did for thirty years after.",
      "Before she will wear the crown she rides to Tansy Ford, and reads every name aloud in the graveyard, and says why. It takes four minutes. The sexton reports that it has been very quiet since.",
      closing,
    }
  end
  return {
    title = "Long Live the Queen",
    picture = "princess",
    "The scratches are too worn to read. She has them polished out, and says that it fits much better.",
    "But on still nights something walks the road to Tansy Ford, and stops at each stone in the graveyard, and bows. Perhaps there was a kinder way.",
    closing,
  }
end

-- The first of these whose flag is not yet set is what to do next.
local errands = {
  { "heard_of_crown", "Ask the steward about the crown" },
  { "leave", "Ask the captain about the crown" },
  { "barrow_key", "Find who keeps the dead in Tansy Ford" },
  { "lantern", "Buy a lantern" },
  { "crown", "Follow the king into the barrow" },
  { "crowned", "Bring the crown to Isaude" },
}

function story.errand(flags)
  for _, errand in ipairs(errands) do
    if not flags[errand[1]] then return errand[2] end
  end
  return ""
end

-- What the party carries: a flag, its name, and the flag that says it has been handed over.
local items = {
  { "barrow_key", "key" }, { "lantern", "lantern" }, { "fleece", "ewe", "ewe_home" }, { "locket", "locket", "lullaby" },
  { "lullaby", "lullaby" }, { "roll", "roll" }, { "crown", "crown" },
}

function story.carried(flags)
  local names = {}
  for _, item in ipairs(items) do
    if flags[item[1]] and not flags[item[3] or ""] then names[#names + 1] = item[2] end
  end
  return table.concat(names, ", ")
end

return story
