local bot = require("lib.bot")

local GAME = { scene = "scenes/game.scene.json" }

local function spawn(name, position)
  return tarn.spawn("assets/prefabs/" .. name .. ".prefab.json", position)
end

test("a bot beats all eight waves with a gamepad", GAME, function()
  local ship, game = test.find("Ship"), test.find("Game")
  local largest_swarm = 0
  while game.Game.outcome == "open" do
    assert(tarn.time.now() < 600, "the game ends within ten minutes")
    if ship:is_alive() then bot.play(ship) else test.step() end
    largest_swarm = math.max(largest_swarm, tonumber(test.find("Enemies").GuiText.text:match("%d+")))
  end
  test.equal({ game.Game.outcome, game.Game.wave }, { "won", 8 })
  assert(largest_swarm > 3000, "the swarm grew to only " .. largest_swarm)
  test.wait_until(function() return test.shows("THE TIDE TURNS") end)
  test.equal(tarn.save.read("record").score, game.Game.score)
end)

test("an idle ship is lost, and its score is there in the next run", GAME, function()
  local game = test.find("Game")
  test.find("Ship").Ship.hull = 2
  test.wait_until(function() return test.shows("SWEPT AWAY") end, 60, "the ship to be lost")
  local best = "BEST " .. game.Game.score
  assert(game.Game.score > 0, "the blast of a hit kills")
  test.click("Play Again")
  test.step(2)
  test.equal(test.find("Ship").Ship.hull, 5)
  test.play("scenes/main.scene.json")
  test.step()
  assert(test.shows(best))
end)

test("keys fly and dash, and the wall holds", GAME, function()
  local ship = test.find("Ship")
  test.hold("key:w")
  test.wait(0.5)
  local before = ship.position.z
  assert(before < -3.5)
  test.press("key:space")
  test.wait(0.3)
  assert(ship.position.z < before - 5, "a dash is faster")
  test.wait(3)
  test.near(ship.position:length(), 29.55, 0.01)
end)

test("the mouse aims, and a kill scores and leaves debris", GAME, function()
  local mite = spawn("enemies/mite", { 9, 0, -4 })
  test.step()
  test.point(tarn.camera.world_to_screen(mite.position))
  test.hold("mouse:left")
  test.wait_until(function() return not mite:is_alive() end, 1, "the mite to be shot")
  test.equal(test.find("Game").Game.score, 10)
  test.equal(#tarn.query("RigidBody", "Lifetime"), 1)
end)

test("a pillar stops shots", GAME, function()
  local brute = spawn("enemies/brute", { 19, 0, 0 })
  brute.Enemy.speed = 0
  test.hold("key:right")
  test.wait(1)
  test.equal(brute.Enemy.health, 45)
  brute.position = { 10, 0, 0 }
  test.wait(0.5)
  assert(brute.Enemy.health < 45)
end)

test("a bomb kills what is near, and is used up", GAME, function()
  local near, far = spawn("enemies/mite", { 0, 0, 10 }), spawn("enemies/mite", { 0, 0, -25 })
  test.press("key:e")
  test.wait(1)
  assert(not near:is_alive() and far:is_alive())
  assert(test.shows("BOMBS 1"))
end)

test("pickups raise the gun and the multiplier, and a hit ends the multiplier", GAME, function()
  spawn("pickups/power", { 3, 0, 0 })
  spawn("pickups/spark", { -3, 0, 0 })
  test.wait(0.4)
  test.equal(test.find("Ship").Gun.barrels, 3)
  assert(test.shows("×2"))
  spawn("enemies/mite", { 0, 0, 0.5 })
  test.step(3)
  test.equal({ test.find("Ship").Ship.hull, test.find("Game").Game.multiplier }, { 4, 1 })
end)

test("rewinding and playing on arrives at the same state", GAME, function()
  local ship = test.find("Ship")
  while tarn.time.now() < 20 do bot.play(ship) end
  local hash = test.command("play.hash", {})
  test.command("play.seek", { step = 700 })
  assert(not test.command("play.seek", { ["end"] = true }).diverged)
  test.equal(test.command("play.hash", {}), hash)
end)
