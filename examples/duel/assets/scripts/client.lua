-- All that is one player's own in an online match: joining, the marker over their head, the line's figures and their count of wins.
-- It runs in the player's own engine, over the match. args has url, match (the room's options) and bot.

local controls = require("./controls")
local new_bot = require("./bot")
local sides = require("./sides")

local SMALL = { size = 10, color = "#d9d2ff" }

local wins = Storage.load("wins", 0)
local bot

local function join()
  bot = nil
  Online.join(args.url, "duel", { match = args.match })
end

function init()
  -- These take the place of the sofa's bindings, and give the bot something to push.
  for action, pad in pairs(controls.PAD) do
    Input.bind(action, { sides[1].keys[action], sides[2].keys[action], unpack(pad) })
  end
  Rollback.on("result", function(result)
    if result.winner ~= Online.seat() then return end
    wins = wins + 1
    Storage.save("wins", wins)
  end)
  join()
end

-- The bot works this player's actions, so to the match it is a person like any other.
local function let_the_bot_play(seat)
  bot = bot or new_bot(seat, Rollback.get)
  local intent = bot()
  local asks_for_rematch = Rollback.get_custom("Referee", "Match", "phase") == "over" and Game.frame() % 30 == 0
  Input.drive("west", math.max(-intent.run, 0))
  Input.drive("east", math.max(intent.run, 0))
  Input.drive("jump", intent.jump and 1 or 0)
  Input.drive("kick", (intent.kick or asks_for_rematch) and 1 or 0)
end

local function mark(side)
  local at = Rollback.get(side.name, "transform", "position")
  Draw.polygon({ { at.x - 5, at.y - 36 }, { at.x + 5, at.y - 36 }, { at.x, at.y - 30 } }, "#ffffff", { world = true })
  Text.draw("YOU", at.x, at.y - 37, {
    world = true, origin = "bottom", fonts = { "default-bold" }, size = 10, outline = "#1b1740",
  })
end

local function say(message)
  Text.draw(message, 320, 190, { origin = "center", align = "center", wrap = 520, size = 16, outline = "#1b1740" })
end

-- A person is offered another match. With nobody at the keys, or after the only match, the program ends.
local function show_the_end(stats)
  local failed = Online.status() == "failed"
  if not args.bot and not args.match.once then
    say(Online.reason() .. "\nKick to join again")
    if Input.pressed("kick") then join() end
    return
  end
  Game.quit()
  if failed or stats.state ~= "over" then error(Online.reason(), 0) end
  print(string.format("The match ended after %d ticks with the hash %s", stats.confirmed, stats.hash))
end

function update()
  local stats, status, seat = Rollback.stats(), Online.status(), Online.seat()
  if status == "left" or status == "failed" then return show_the_end(stats) end

  Text.draw(string.format("Wins %d  ·  ping %d ms  ·  %d rewinds", wins, math.round(1000 * stats.ping), stats.rewinds), 8, 345, SMALL)
  if status ~= "joined" then say(status == "joining" and "Joining…" or "Reconnecting…") end
  if stats.state == "gathering" then say("Waiting for a rival…") end

  local side = sides[seat]
  if not side or not Rollback.get("Ball", "transform") then return end
  mark(side)
  if args.bot then let_the_bot_play(seat) end
end
