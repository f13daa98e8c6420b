-- Plays with the mouse and the keyboard alone. It reads the world, and changes nothing in it.
local bot = {}

local FASTEST_TURN = 0.2 -- radians in a frame

local function flat(way)
  return way:with { y = 0 }
end

local function player()
  return tarn.query("Player")[1]
end

local function dungeon()
  return tarn.query("Game")[1].Game.dungeon
end

local function route_to(goal)
  return tarn.tiles.find_route(dungeon(), player().position, goal)
end

-- Looks one way, and walks another.
local function steer(look, walk)
  local view = player().Player
  local turn = (tarn.look(look):euler().y - view.yaw + math.pi) % (2 * math.pi) - math.pi
  test.hold("mouse:x", -tarn.clamp(turn, -FASTEST_TURN, FASTEST_TURN) / view.mouse_speed)
  local move = tarn.euler(0, -view.yaw) * walk:normalized()
  test.hold("move_x", move.x)
  test.hold("move_y", -move.z)
end

-- The nearest enemy that is after the player, with nothing in between.
local function find_foe()
  local here, foe, nearest = player().position, nil, 10
  for _, enemy in ipairs(tarn.query("Enemy")) do
    local way = flat(enemy.position - here)
    if enemy.Enemy.state ~= "waiting" and way:length() < nearest then
      local probe = { shape = "sphere", radius = 0.3, position = here + tarn.up * 0.7 }
      if not tarn.physics.shape_cast(probe, way, way:length(), { layers = { "default", "scenery" } }) then
        foe, nearest = enemy, way:length()
      end
    end
  end
  return foe
end

local function fight(foe)
  local way = flat(foe.position - player().position)
  local is_threatened = foe.Enemy.state == "winding_up" and not foe.Enemy.bolt
  steer(way, (is_threatened or way:length() < 1.9) and -way or way)
  test.hold("attack", way:length() < 3 and 1 or 0)
end

-- Walks until `is_done`, and fights whatever comes. A goal that blocks its cell is reached from a cell beside it.
function bot.go_to(goal, is_done, what)
  local route, frame = {}, 0
  test.wait_until(function()
    assert(player().Health.points > 0, "the bot died on its way to " .. what)
    if is_done() then return true end
    frame = frame + 1
    test.hold("drink", player().Health.points < 55 and frame % 2 or 0)
    local foe, here = find_foe(), player().position
    if foe then
      route = {}
      return fight(foe)
    end
    if #route == 0 then
      for _, side in ipairs { { 0, 0, 0 }, { 3, 0, 0 }, { -3, 0, 0 }, { 0, 0, 3 }, { 0, 0, -3 } } do
        route = #route > 0 and route or route_to(goal + tarn.vec3(table.unpack(side)))
      end
      table.insert(route, goal)
    end
    if #route > 1 and flat(route[1] - here):length() < 0.7 then table.remove(route, 1) end
    local way = flat(route[1] - here)
    steer(way, way)
    test.hold("attack", 0)
    test.hold("sprint")
  end, 120, "the bot to reach " .. what)
  test.release()
end

function bot.spot(kind, lock)
  for _, spot in ipairs(tarn.dungeon.spots(dungeon(), kind)) do
    if not lock or spot.DungeonSpot.lock == lock then return spot end
  end
end

function bot.take(spot)
  bot.go_to(spot.position, function() return not spot:is_alive() end, spot.name)
end

-- Each key and its door, and then the exit.
function bot.clear_floor()
  local floor = dungeon()
  for lock = 1, #tarn.dungeon.spots(floor, "key") do
    bot.take(bot.spot("key", lock))
    bot.take(bot.spot("locked_door", lock))
  end
  bot.go_to(bot.spot("exit").position, function() return not floor:is_alive() or tarn.time.is_paused() end, "the exit")
end

return bot
