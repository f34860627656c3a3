-- Buying costs a coin, and the second lamp makes the keeper speak.
local find = Entity.find_by_name

local function add(e, field, amount)
  Entity.set_custom(e, "Log", field, Entity.get_custom(e, "Log", field) + amount)
end

local function hear_keeper(e)
  UI.on_close(state.keeper, function(_, choice)
    state.keeper = nil
    Entity.set_custom(e, "Log", "answer", choice)
  end)
end

function init(e)
  UI.on_press(find("Buy"), function()
    add(e, "coins", -1)
    if Entity.get_custom(e, "Log", "coins") ~= 3 then return end
    state.keeper = UI.dialogue(nil, { speed = 20, choices = { "No", "Yes" }, lines = {
      { speaker = "Keeper", text = "A second lamp?", portrait = "atlases/lamp.png", frame = "0" },
      { text = "Will you take {n} more?", args = { n = 3 } } } })
    hear_keeper(e)
  end)
  UI.on_row(find("Wares"), function(_, index, row) UI.progress(row, { value = index / 5 }) end)
  if state.keeper then hear_keeper(e) end
end

on_reload = init

function update(e, dt)
  if Input.pressed("haggle") then add(e, "haggled", 1) end
  add(e, "walked", dt * Input.axis("west", "east"))
end
