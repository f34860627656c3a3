-- Who plays each side, and with what. An intent is what a side wants in one step: { run = -1 to 1, jump = true, kick = true }.

local sides = require("./sides")

local controls = {}

controls.PAD = {
  west = { "pad_left", "stick_left" }, east = { "pad_right", "stick_right" }, jump = { "pad_a" }, kick = { "pad_x", "pad_b" },
}

-- Binds each side's keys, and lets a person take that side by pressing any of them.
function controls.bind()
  for seat, side in ipairs(sides) do
    local any = { "pad_a" }
    for action, key in pairs(side.keys) do
      Input.player_bind(seat, action, { key, unpack(controls.PAD[action]) })
      table.insert(any, key)
    end
    Input.player_bind(seat, "join", any)
  end
  Input.open_joining("join", #sides)
end

-- Whether a person plays a side. The bot has any other.
function controls.taken(seat)
  return table.find(Input.players(), seat) ~= nil
end

function controls.intent(seat)
  return {
    run = Input.player_axis(seat, "west", "east"),
    jump = Input.player_down(seat, "jump") or Input.player_pressed(seat, "jump"),
    kick = Input.player_pressed(seat, "kick"),
  }
end

return controls
