local LEVEL = { scene = "scenes/level_1.scene.json" }
local OVER_THE_SEA = tarn.vec3(15, -7, 0)

---@param position Vec3
---@return Entity
local function put_hero(position)
  local hero = test.find("Hero")
  test.step(1)
  hero:teleport(position)
  test.step(3)
  return hero
end

test("a coin is counted once", LEVEL, function()
  local coin, total = test.find("Coin"), #tarn.query("Coin")
  put_hero(coin.position)
  assert(not coin:is_alive() and test.shows("1 / " .. total))
end)

test("spikes take one heart at a time", LEVEL, function()
  local spikes = test.find("Spikes").position
  local health = put_hero(spikes).Health
  test.equal(health.hearts, health.max_hearts - 1)
  put_hero(spikes)
  test.equal(health.hearts, health.max_hearts - 1)
end)

test("a slime hurts from the side, and is squashed from above", LEVEL, function()
  local slime = test.find("Slime")
  local health = put_hero(slime.position + tarn.up * 1.1).Health
  test.wait(0.5)
  assert(not slime:is_alive())
  test.equal(health.hearts, health.max_hearts)
  put_hero(test.find("Slime 2").position)
  test.equal(health.hearts, health.max_hearts - 1)
end)

test("a biscuit gives way, and comes back", LEVEL, function()
  local biscuit = test.find("Biscuit")
  local hero = put_hero(biscuit.position)
  test.wait(0.5)
  assert(hero.grounded)
  test.wait(0.8)
  assert(hero.position.y < biscuit.position.y - 1)
  test.wait_until(function() return biscuit:find("Platform").enabled end, 3)
end)

test("a fall costs a heart, and leads back to the checkpoint", LEVEL, function()
  local checkpoint = test.find("Checkpoint").position
  put_hero(checkpoint)
  assert(test.shows("Checkpoint!"))
  local hero = put_hero(OVER_THE_SEA)
  test.wait(1.5)
  test.near(hero.position, checkpoint, 0.05)
  test.equal(hero.Health.hearts, hero.Health.max_hearts - 1)
end)

test("running off the edge again and again loses, and the level can be tried again", LEVEL, function()
  test.hold("key:s")
  test.wait_until(function() return test.find("Lost").enabled end, 20, "the hearts to run out")
  test.release()
  test.step(1)
  assert(test.shows("Out of hearts") and not tarn.input.is_pointer_locked())
  test.press("key:enter")
  test.step(2)
  local health = test.find("Hero").Health
  test.equal(health.hearts, health.max_hearts)
  assert(tarn.input.is_pointer_locked() and not tarn.save.exists("records"))
end)
