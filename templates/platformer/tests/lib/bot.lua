-- Plays a level with the gamepad alone. It hops along the children of "Course", in their order.
local bot = {}

local LOOK_AHEAD = 0.8
local JUMP_LENGTH, JUMP_HEIGHT, JUMP_SECONDS = 4.1, 1.9, 0.6
local STEADY_SPEED, BOUNCE_SPEED = 1.5, 15

---@param vector Vec3
---@return Vec3
local function level(vector)
  return vector:with { y = 0 }
end

-- Pushes the stick so that the hero heads for a point and stops there, whatever a platform has added to its speed.
---@param hero Entity
---@param point Vec3
local function steer(hero, point)
  local drift = hero.grounded and tarn.zero or level(hero.velocity - hero.CharacterController.walk_velocity)
  local wanted = (level(point - hero.position) * 5):limited(hero.Hero.speed) - drift
  local stick = (wanted / hero.Hero.speed):limited(1)
  local right = tarn.camera.active().right
  test.hold("gamepad:left_x", stick:dot(right))
  test.hold("gamepad:left_y", stick:dot(tarn.up:cross(right)))
end

---@param hero Entity
---@param point Vec3
---@return boolean
local function has_ground(hero, point)
  return tarn.physics.raycast(point + tarn.up * 0.3, -tarn.up, 0.8, { ignore = hero }) ~= nil
end

---@param hero Entity
---@param way Vec3
---@return boolean
local function is_blocked(hero, way)
  if tarn.physics.raycast(hero.position + tarn.up * 0.4, way, 1.3, { ignore = hero }) then return true end
  local probe = { shape = "sphere", radius = 0.9, position = hero.position + way * 1.1 }
  for _, thing in ipairs(tarn.physics.overlap(probe, { triggers = true, ignore = hero })) do
    if thing.Hazard then return true end
  end
  return false
end

---@param hero Entity
---@param target Entity
---@return boolean # Whether a jump from here would come down on it.
local function can_reach(hero, target)
  local lead = target.velocity * JUMP_SECONDS
  local offset = target.world_position + lead - hero.position
  local landing = hero.position + level(offset):limited(JUMP_LENGTH) - lead
  local _, _, ride = hero:ground()
  local is_steady = ride:length() < STEADY_SPEED
  return is_steady and offset.y < JUMP_HEIGHT and has_ground(hero, landing:with { y = target.world_position.y })
end

---@param hero Entity
---@param course Entity[]
---@return integer? # Which piece it stands on, or has just bounced off.
local function place_on(hero, course)
  local ground = hero.grounded and hero:ground()
  for index, piece in ipairs(course) do
    local has_bounced = piece.Spring and hero.velocity.y > BOUNCE_SPEED and piece.position:distance(hero.position) < 3
    if has_bounced or (ground and (ground == piece or ground.parent == piece)) then return index end
  end
end

-- Plays until the level is over, or until `is_done` says so.
---@param is_done? fun(): boolean
function bot.play(is_done)
  local hero, state = test.find("Hero"), test.find("Level").Level
  local course = test.find("Course"):children()
  local star = test.find("Star")
  local place, is_jumping = 1, false

  test.step(1)
  test.wait_until(function()
    place = place_on(hero, course) or place
    local target = course[place + 1] or star
    local way = level(target.world_position - hero.position):normalized()
    local at_ledge = hero.grounded and not has_ground(hero, hero.position + way * LOOK_AHEAD)
    local must_wait = at_ledge and not can_reach(hero, target)
    steer(hero, must_wait and hero.position or target.world_position)
    if hero.grounded then
      -- The button has to come up between two jumps.
      is_jumping = not is_jumping and not must_wait and (at_ledge or is_blocked(hero, way))
    end
    test.hold("gamepad:south", is_jumping and 1 or 0)
    return state.is_over or (is_done and is_done())
  end, 120, "the level to end")
  test.release()
end

return bot
