local LEVEL = { scene = "scenes/level_1.scene.json" }
local LEVEL_2 = { scene = "scenes/level_2.scene.json" }

---@param position? Vec3|number[] Where to put it first.
---@return Entity
local function standing_hero(position)
  local hero = test.find("Hero")
  test.step(1)
  if position then hero:teleport(position) end
  test.step(2)
  test.wait_until(function() return hero.grounded end, 2, "the hero to stand")
  return hero
end

---@param hero Entity
---@param frames integer For which the button is held.
---@return number
local function jump_height(hero, frames)
  local top = 0
  test.hold("key:space")
  for frame = 1, 60 do
    if frame > frames then test.release() end
    test.step(1)
    top = math.max(top, hero.position.y)
  end
  return top
end

test("a held jump is high, and a tap is a hop", LEVEL, function()
  local hero = standing_hero()
  test.near(jump_height(hero, 40), hero.Hero.jump_height, 0.05)
  assert(jump_height(hero, 2) < hero.Hero.jump_height / 2)
end)

test("a jump works just past a ledge, and no later", LEVEL, function()
  for frames, works in pairs { [4] = true, [12] = false } do
    local hero = standing_hero { 0, 0, 5 }
    test.hold("key:s")
    test.wait_until(function() return not hero.grounded end, 2, "the ledge")
    test.step(frames)
    test.press("key:space")
    test.release()
    test.equal(hero.velocity.y > 0, works, frames .. " frames late")
  end
end)

test("a press just before landing jumps", LEVEL, function()
  local hero = standing_hero()
  hero:teleport { 0, 2, 2 }
  test.wait_until(function() return hero.position.y < 0.7 end)
  test.hold("key:space")
  test.step(20)
  assert(hero.position.y > 1.5)
end)

test("the animator follows the moves", LEVEL, function()
  local fox = standing_hero():find("Fox")
  local function expect(state)
    test.wait_until(function() return tarn.animation.state(fox) == state end, 1, state)
  end
  test.hold("key:w")
  expect("Run")
  test.release()
  test.hold("key:space")
  expect("Jump")
  expect("Fall")
  expect("Idle")
end)

test("a raft carries the hero", LEVEL, function()
  local raft = test.find("Raft")
  local hero = standing_hero(raft.position + tarn.up * 0.1)
  local start, seat = hero.position, hero.position - raft.position
  test.wait(2.5)
  assert(hero.position:distance(start) > 7)
  test.near(hero.position - raft.position, seat, 0.1)
end)

test("mouse, keys and stick turn the camera, and forward turns with it", LEVEL, function()
  local hero, camera = standing_hero(), test.find("Camera")
  for control, value in pairs { ["mouse:x"] = 120, ["key:e"] = 1, ["gamepad:right_x"] = 1 } do
    local yaw = camera.SpringArm.yaw
    test.hold(control, value)
    test.step(8)
    test.release()
    assert(camera.SpringArm.yaw < yaw - 0.2, control)
  end
  test.hold("key:w")
  test.wait(0.3)
  test.near(hero.velocity:normalized(), camera.forward:with { y = 0 }:normalized(), 0.02)
end)

test("the camera faces the lighthouse during the climb, and not after a fall", LEVEL_2, function()
  local camera, tower = test.find("Camera"), test.find("Lighthouse").position
  local hero = standing_hero(test.find("Block 6").position)
  test.wait(2.5)
  local inwards = (tower - hero.position):with { y = 0 }
  assert(camera.forward:with { y = 0 }:angle(inwards) < 0.1)
  hero:teleport { 20, -7, 0 }
  test.wait(0.5)
  test.equal(camera.FollowCamera.landmark, nil)
end)

test("the camera keeps out of walls", LEVEL, function()
  local windmill, camera = test.find("Windmill"), test.find("Camera")
  local hero = standing_hero()
  assert(camera.position:distance(hero.position) > 7)
  standing_hero(windmill.position + tarn.forward * 3.5)
  test.wait(0.5)
  assert(camera.position.z < windmill.position.z - 1.6, "it is on the hero's side")
end)
