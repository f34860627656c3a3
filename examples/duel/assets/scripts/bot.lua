-- The bot. It only looks and wants, as a person does, so it can play a side in the game or work a player's controls from outside it.

local pitch = require("./pitch")
local sides = require("./sides")

local QUICKEST, SLOWEST = 4, 10 -- steps between two looks at the ball
local STANCE = 24               -- pixels that it likes to stand behind the ball
local PACE = 0.85               -- of a person's speed, so that it can be beaten to the ball
local BALL_GRAVITY = 735
local HEAD_HEIGHT = 45

-- Where something is and how it moves, as if the bot always shot to the right: x is from the middle, and height from the floor.
local function look(get, name, facing)
  local at, velocity = get(name, "transform", "position"), get(name, "rigid", "velocity")
  return { x = (at.x - pitch.MIDDLE) * facing, height = pitch.FLOOR - at.y, speed = velocity.x * facing, climb = -velocity.y }
end

-- The seconds until a ball has come down to a player's head.
local function time_to_fall(ball)
  local drop = math.max(ball.height - HEAD_HEIGHT, 0)
  return (ball.climb + math.sqrt(ball.climb * ball.climb + 2 * BALL_GRAVITY * drop)) / BALL_GRAVITY
end

-- The x to run to: just behind where the ball will be, or home if the rival is about to shoot.
local function choose_spot(me, rival, ball)
  local soon = ball.height > 90 and math.min(time_to_fall(ball), 0.8) or 0.12
  local spot = ball.x + ball.speed * soon - STANCE + math.random(-8, 8)
  local rival_is_first = rival.x > ball.x and rival.x - ball.x < ball.x - me.x - 50
  if rival_is_first then spot = math.min(spot, -215) end
  return math.max(spot, -pitch.GOAL_LINE + 12) -- any further back, it could stay up on the goal
end

local function wants_jump(me, ball)
  local ahead = ball.x - me.x
  if ahead < 0 then return ahead > -70 and ball.height < 50 end -- over the ball, so as not to push it home
  local ahead_soon = ahead + (ball.speed - me.speed) * 0.2
  local height_soon = ball.height + ball.climb * 0.2 - 15
  return ahead_soon < 50 and height_soon > 50 and height_soon < 135
end

local function wants_kick(me, ball)
  local ahead = ball.x - me.x + (ball.speed - me.speed) * 0.05
  return ball.x > me.x and ahead < 50 and math.abs(ball.height - me.height) < 38 and math.random() < (ball.speed < -250 and 0.6 or 0.3)
end

-- Returns a function that gives a seat's intent, to call once in each step. get(name, key, field) reads an entity of the game.
return function(seat, get)
  local facing = sides[seat].facing
  local spot, jump, kick, next_look = 0, false, false, 0
  return function()
    local me, ball = look(get, sides[seat].name, facing), look(get, "Ball", facing)
    next_look = next_look - 1
    if next_look <= 0 then
      next_look = math.random(QUICKEST, SLOWEST)
      spot = choose_spot(me, look(get, sides[3 - seat].name, facing), ball)
      jump = wants_jump(me, ball)
    end
    kick = not kick and wants_kick(me, ball) -- it lets go between two kicks
    local run = math.abs(spot - me.x) > 8 and math.sign(spot - me.x) or 0
    return { run = run * facing * PACE, jump = jump, kick = kick }
  end
end
