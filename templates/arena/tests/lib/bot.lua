-- Plays with a gamepad's sticks and buttons, and changes nothing in the game by other means.
local bot = {}

local THINK_FRAMES = 6
-- Of a large swarm it looks at a sample, as a player would.
local MOST_SEEN = 300

local function look_around(here)
  local enemies = tarn.query("Enemy")
  local stride = #enemies // MOST_SEEN + 1
  local view = { escape = tarn.vec3(0, 0, 0), distance = math.huge, close = 0 }
  for index = 1, #enemies, stride do
    local away = here - enemies[index].position
    local distance = math.max(away:length(), 0.1)
    if distance < 9 then view.escape = view.escape + away * (12 * stride / distance ^ 3) end
    if distance < 4 then view.close = view.close + stride end
    if distance < view.distance then view.distance, view.nearest = distance, -away end
  end
  return view
end

local function wanted_place(here)
  local best, goal = math.huge, tarn.vec3(0, 0, 0)
  for _, pickup in ipairs(tarn.query("Pickup")) do
    local cost = pickup.position:distance(here) + (pickup.Lifetime and 30 or 0)
    if cost < math.min(best, 40) then best, goal = cost, pickup.position end
  end
  return goal
end

local function push_stick(side, direction)
  test.hold("gamepad:" .. side .. "_x", direction.x)
  test.hold("gamepad:" .. side .. "_y", -direction.z)
end

-- Decides once, and runs a few frames.
function bot.play(ship)
  local here = ship.position
  local view = look_around(here)
  local way = (wanted_place(here) - here):normalized() + view.escape
  if here:length() > 24 then way = way - here * 0.1 end
  push_stick("left", way:normalized())
  push_stick("right", view.nearest and view.nearest:normalized() or tarn.vec3(0, 0, 0))
  test.hold("gamepad:right_shoulder", view.close > 25 and ship.Ship.safe_seconds == 0 and 1 or 0)
  test.hold("gamepad:left_shoulder", view.distance < 1.8 and 1 or 0)
  test.step(THINK_FRAMES)
end

return bot
