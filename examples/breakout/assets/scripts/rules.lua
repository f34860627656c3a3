-- Breakout's rules. rules.js says the same in JavaScript.
local levels = Data.get("data/levels")
local paddle, ball
local mode = "title" -- then "serve", "play" and "over"
local score, best, lives, level = 0, 0, 3, 1

local function show(name, text)
  Hud.set_text(Entity.find_by_name(name), text)
end

local function beep(from, to, seconds)
  Audio.beep({ freq = from, slide_to = to, duration = seconds, volume = 0.3 })
end

local function enter(next_mode, banner, hint)
  mode = next_mode
  show("Banner", banner)
  show("Hint", hint)
end

local function on_touch_screen()
  return Input.last_device() == "touch"
end

-- What the player does to serve or to start, for a hint.
local function serve_word()
  return on_touch_screen() and "TAP" or "SPACE"
end

local function serve_pressed()
  return Input.pressed("serve") or on_touch_screen() and Input.pressed("mouse_left") -- a finger works the mouse
end

-- Which way the paddle should go: after a finger, if one is down, and otherwise as the keys say.
local function steering(dt)
  local finger = Input.touches()[1]
  if not finger then return Input.axis("left", "right") end
  local gap = finger.position.x - Entity.get(paddle, "transform").position.x
  local reach = Entity.get(paddle, "paddle").speed * math.max(dt, 0.04) -- it slows within this, so as not to overshoot
  return gap / reach
end

local function show_status()
  show("Score", score)
  show("Best", best)
  show("Lives", string.rep("♥", lives))
  show("Level", level)
end

local function build_wall()
  for _, brick in ipairs(Entity.find_all("brick")) do Entity.destroy(brick) end
  for row, line in ipairs(levels[level].rows) do
    for column = 1, #line do
      local kind = Data.get("data/bricks", line:sub(column, column))
      if kind then
        Entity.spawn({
          prefab = "prefabs/brick.prefab",
          components = { transform = { position = { 86 + 36 * column, 40 + 16 * row } }, rect = { color = kind.color } },
          custom = { Brick = { hits = kind.hits, points = kind.points } },
        })
      end
    end
  end
end

local function start_level(number)
  level = number
  build_wall()
  Court.serve(ball, 0)
  enter("serve", "", levels[level].id .. "\n" .. serve_word() .. " to serve")
end

local function finish(banner)
  Court.serve(ball, 0)
  enter("over", banner, "You scored " .. score .. "\n" .. serve_word() .. " to play again")
end

local function hit(brick)
  local bag = Entity.get_custom(brick, "Brick")
  if not bag then return end -- it was hit twice in one frame
  beep(440 + 6 * bag.points, 660 + 6 * bag.points, 0.07)
  if bag.hits > 1 then
    Entity.set_custom(brick, "Brick", "hits", bag.hits - 1)
    Render.set_opacity(brick, 0.5)
    return
  end
  Entity.destroy(brick)
  Camera.shake(1.5, 0.1)
  score = score + bag.points
  best = math.max(best, score)
  if #Entity.find_all("brick") > 0 then return end
  if level == #levels then finish("YOU WIN!") else start_level(level + 1) end
end

local function lose_ball()
  lives = lives - 1
  beep(300, 60, 0.5)
  Camera.shake(6, 0.35)
  if lives == 0 then finish("GAME OVER") else enter("serve", "", serve_word() .. " to serve") end
end

local function follow_ball()
  for _, event in ipairs(Entity.get_custom(ball, "Court", "events")) do
    if event.kind == "brick" then hit(event.brick) end
    if event.kind == "paddle" then beep(220, 330, 0.06) end
    if event.kind == "wall" then beep(165, 165, 0.04) end
    if event.kind == "lost" then lose_ball() end
  end
end

function init()
  paddle, ball = Entity.find_by_name("Paddle"), Entity.find_by_name("Ball")
  build_wall()
  show_status()
  enter("title", "BREAKOUT", "← → to move, P to pause\nSPACE to start")
end

function update(_, dt)
  Court.steer(paddle, steering(dt))
  if serve_pressed() and mode == "serve" then
    Court.serve(ball, levels[level].speed)
    enter("play", "", "")
  elseif serve_pressed() and mode ~= "play" then
    score, lives = 0, 3
    start_level(1)
  elseif Input.pressed("pause") then
    Game.pause(true)
  end
  follow_ball()
  show_status()
end

function paused_update()
  follow_ball() -- what it did in the frame of the pause is told to this round
  Draw.rect(104, 16, 432, 344, "#090a18e0", { z = 1 })
  Hud.text("PAUSED", 320, 180, { size = 50, origin = "center", shadow = "#4aa8f5", z = 1 })
  if Input.pressed("pause") then Game.pause(false) end
end
