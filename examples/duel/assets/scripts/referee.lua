-- The rules of a match. It goes from "ready" to "play" to "goal" in each round, and ends in "over".
-- The bag Match has the phase, the goals and the clock, for the scoreboard and the players to read.

local controls = require("./controls")
local pitch = require("./pitch")
local sides = require("./sides")

local READY_SECONDS = 0.9
local SLOW_SECONDS = 0.25 -- of slow motion after a goal, in game time
local GOAL_SECONDS = 1.1
local OVER_SECONDS = 1.5  -- before a rematch can be asked for
local BALL_RADIUS = 11

-- The scene's arguments can change the length of a match. With once, the game ends after it.
local options = Scene.args() or {}
local GOALS_TO_WIN = tonumber(options.goals) or 5
local MATCH_SECONDS = tonumber(options.seconds) or 90

local phase, elapsed   -- and the seconds since it began
local goals, clock
local serve            -- the way that the next ball drifts: -1, 0 or 1
local wants_rematch    -- by seat
local ball

local function enter(next_phase)
  phase, elapsed = next_phase, 0
  Game.set_time_scale(phase == "goal" and 0.3 or 1)
end

local function start_round()
  enter("ready")
  Game.emit("line up")
end

local function start_match()
  goals, clock, serve, wants_rematch = { 0, 0 }, MATCH_SECONDS, 0, {}
  start_round()
end

local function end_match()
  enter("over")
  local winner = 0 -- a draw
  if goals[1] ~= goals[2] then winner = goals[1] > goals[2] and 1 or 2 end
  Game.emit("result", { winner = winner, goals = goals })
end

-- The seat that has scored, if all of the ball is in a goal.
local function scorer()
  local from_middle = Transform.x(ball) - pitch.MIDDLE
  if math.abs(from_middle) < pitch.GOAL_LINE + BALL_RADIUS or Transform.y(ball) < pitch.CROSSBAR then return nil end
  return from_middle > 0 and 1 or 2
end

local phases = {}

function phases.ready()
  if elapsed < READY_SECONDS then return end
  enter("play")
  Game.emit("kick off", serve)
end

function phases.play(dt)
  clock = math.max(clock - dt, 0)
  local seat = scorer()
  if seat then
    goals[seat] = goals[seat] + 1
    serve = sides[seat].facing -- toward the side that let it in
    enter("goal")
    Game.emit("goal", seat)
  elseif clock == 0 then
    end_match()
  end
end

function phases.goal()
  if elapsed > SLOW_SECONDS then Game.set_time_scale(1) end
  if elapsed < GOAL_SECONDS then return end
  if math.max(goals[1], goals[2]) >= GOALS_TO_WIN then return end_match() end
  start_round()
end

function phases.over()
  if elapsed < OVER_SECONDS then return end
  if options.once then return Game.quit() end
  for seat in ipairs(sides) do
    wants_rematch[seat] = wants_rematch[seat] or not controls.taken(seat) or controls.intent(seat).kick
  end
  if wants_rematch[1] and wants_rematch[2] then start_match() end
end

function init()
  ball = Entity.find_by_name("Ball")
  controls.bind()
  Input.on_join(start_match) -- nobody inherits the bot's score
  phase = nil
end
on_reload = init

function fixed_update(e, dt)
  if not phase then start_match() end -- and not in init, where some scripts have yet to listen
  elapsed = elapsed + dt
  phases[phase](dt)
  Entity.set_custom(e, "Match", "phase", phase)
  Entity.set_custom(e, "Match", "goals", goals)
  Entity.set_custom(e, "Match", "clock", math.ceil(clock))
end
