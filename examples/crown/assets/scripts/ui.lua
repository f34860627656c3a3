-- What every screen is drawn with: ink on parchment. All of it lasts for one frame.

local ui = {
  TILE = 32,
  LETTER = 6,
  ink = "#3a2418", faint = "#8a6c48", red = "#a8262c", green = "#4f7a35",
  paper = "#ead8a8", shade = "#d3bb84", gold = "#f7cf52", white = "#f6efdc",
}

function ui.text(words, x, y, color, origin, size)
  Hud.text(words, x, y, { color = color or ui.ink, origin = origin, size = size })
end

-- Text that lies over the world, and so needs a shadow.
function ui.caption(words, x, y, color, size)
  Hud.text(words, x, y, { color = color or ui.white, origin = "top", size = size, shadow = "#1b1526" })
end

-- Draws a frame of the atlas, given by its name or by a table's gid.
function ui.sprite(frame, x, y, size, options)
  options = options or {}
  options.frame = type(frame) == "number" and tostring(frame - 1) or frame
  options.size = { size or ui.TILE, size or ui.TILE }
  Draw.image("atlases/tiles.json", x, y, options)
end

function ui.outline(x, y, w, h, color, width)
  Draw.rect(x, y, w, width, color)
  Draw.rect(x, y + h - width, w, width, color)
  Draw.rect(x, y, width, h, color)
  Draw.rect(x + w - width, y, width, h, color)
end

function ui.panel(x, y, w, h)
  Draw.rect(x + 2, y + 2, w + 1, h + 1, "#00000060")
  Draw.rect(x - 2, y, w + 4, h, ui.ink)
  Draw.rect(x, y - 2, w, h + 4, ui.ink)
  Draw.rect(x, y, w, h, ui.paper)
  ui.outline(x + 1, y + 1, w - 2, h - 2, ui.shade, 1)
end

function ui.bar(x, y, w, h, share, color)
  Draw.rect(x - 1, y - 1, w + 2, h + 2, ui.ink)
  Draw.rect(x, y, math.ceil(w * share), h, color)
end

function ui.wrap(words, width)
  local lines = {}
  for word in words:gmatch("%S+") do
    local last = lines[#lines]
    if last and (#last + 1 + #word) * ui.LETTER <= width then
      lines[#lines] = last .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return lines
end

-- Wraps a paragraph, and finds its words in capitals. Do it once, and keep the result for ui.prose.
function ui.typeset(words, width)
  local lines = {}
  for i, line in ipairs(ui.wrap(words, width)) do
    lines[i] = { text = line }
    for at, loud in line:gmatch("()(%u%u+)") do table.insert(lines[i], { text = loud, x = (at - 1) * ui.LETTER }) end
  end
  return lines
end

-- Draws a typeset paragraph, and returns the y below it.
function ui.prose(lines, x, y)
  for _, line in ipairs(lines) do
    ui.text(line.text, x, y)
    for _, loud in ipairs(line) do ui.text(loud.text, x + loud.x, y, ui.red) end
    y = y + 12
  end
  return y
end

local tones = {
  step = { { wave = "noise", freq = 300, duration = 0.03, volume = 0.15 } },
  tick = { { wave = "triangle", freq = 880, duration = 0.04 } },
  hit = { { wave = "noise", freq = 900, slide_to = 200, duration = 0.12 } },
  horn = { { wave = "saw", freq = 147, slide_to = 196, duration = 0.35, volume = 0.6 } },
  chime = { { wave = "triangle", freq = 587, duration = 0.5 }, { wave = "triangle", freq = 880, attack = 0.15, duration = 0.7 } },
}

function ui.sound(name)
  for _, tone in ipairs(tones[name]) do Audio.beep(tone) end
end

-- Whether any of some keys has just gone down.
function ui.pressed(...)
  for _, key in ipairs({ ... }) do
    if Input.pressed(key) then return true end
  end
  return false
end

function ui.by_touch()
  return Input.last_device() == "touch"
end

-- Where a finger has just come down, if one has and not on a touch control. A finger works the mouse.
function ui.tap()
  if ui.by_touch() and Input.pressed("mouse_left") then return Input.pointer() end
end

-- How far a point is from a rectangle, or 0 if it is inside.
function ui.distance(point, x, y, w, h)
  return math.max(x - point.x, point.x - x - w, y - point.y, point.y - y - h, 0)
end

local directions = { { "north", 0, -1 }, { "east", 1, 0 }, { "south", 0, 1 }, { "west", -1, 0 } }

-- The dx and dy of a direction that passes a test, such as Input.pressed.
function ui.direction(test)
  for _, d in ipairs(directions) do
    if test(d[1]) then return d[2], d[3] end
  end
end

function ui.toward(from, to, step)
  return from + math.clamp(to - from, -step, step)
end

-- Returns a function that shows a list of { label, action } for a frame, and lets the player pick.
function ui.menu(title, choices, y)
  local at = 1
  return function()
    local top = title and y + 32 or y + 12
    ui.panel(240, y, 160, top - y + 16 * #choices + 4)
    if title then ui.text(title, 320, y + 8, ui.red, "top", 20) end
    for i, choice in ipairs(choices) do
      if i == at then Draw.rect(250, top + 16 * i - 19, 140, 14, ui.red) end
      ui.text(choice[1], 320, top + 16 * i - 16, i == at and ui.white or ui.ink, "top")
    end
    local _, dy = ui.direction(Input.pressed)
    local tap = ui.tap()
    if dy then
      at = (at - 1 + dy) % #choices + 1
      ui.sound("tick")
    elseif Input.pressed("confirm") then
      choices[at][2]()
    elseif tap and ui.distance(tap, 240, top - 4, 160, 16 * #choices) < 10 then
      at = math.clamp(math.floor((tap.y - top + 4) / 16) + 1, 1, #choices)
      choices[at][2]()
    end
  end
end

return ui
