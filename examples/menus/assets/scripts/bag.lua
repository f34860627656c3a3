-- The bag. scenes/bag.scene has the panel, and this fills its two grids with slots and things to carry between them.

local things = { "jar", "apple", "key", "mushroom" }
local weights = { jar = 0.4, apple = 0.3, key = 0.1, mushroom = 0.2 } -- as shares of a full bag

-- weigh shows how much is in the bag's slots.
local function weigh()
  local total = 0
  for _, slot in ipairs(Entity.children(Entity.find_by_name("Bag"))) do
    for _, thing in ipairs(Entity.children(slot)) do
      total = total + weights[Entity.name(thing)]
    end
  end
  Entity.set(Entity.find_by_name("Weight"), "ui_progress", "value", total)
end

-- add_slot makes a place that holds one thing. If it is taken, the two things change places.
local function add_slot(grid, number)
  local box = { skin = "well", layout = "stack", size = { 0, 52 } }
  return UI.drop(Entity.find_by_name(grid), { label = grid .. " " .. number, moves = true }, weigh, box)
end

local function add_thing(slot, name)
  local thing = UI.drag(slot, { label = name }, { tooltip = "bag." .. name, anchor = "center" })
  Entity.set_name(thing, name)
  UI.image(thing, { image = "things", frame = name .. "0" }, { size = { 36, 36 } })
end

function init()
  for number = 1, 6 do
    local shelf = add_slot("Shelf", number)
    if things[number] then add_thing(shelf, things[number]) end
    add_slot("Bag", number)
  end
  UI.on_press(UI.find("back"), function() Scene.go("home") end)
end

function update()
  if Input.pressed("escape") or Input.pressed("pad_b") then Scene.go("home") end
end
