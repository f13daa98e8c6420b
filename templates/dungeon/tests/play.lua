local bot = require("lib.bot")

local DUNGEON = { scene = "scenes/dungeon.scene.json", seed = 1 }

local function start()
  test.step(2)
  return test.find("Player")
end

local function remove_enemies()
  for _, enemy in ipairs(tarn.query("Enemy")) do enemy:destroy() end
end

local function lone_enemy(prefab, position)
  remove_enemies()
  return tarn.spawn("assets/prefabs/" .. prefab .. ".prefab.json", position, nil, test.find("Dungeon"))
end

local function ahead_of(player, metres)
  return player.position + test.find("Head").forward * metres
end

local function route_to_exit()
  return tarn.tiles.find_route(test.find("Dungeon"), bot.spot("start").position, bot.spot("exit").position)
end

test("a bot wins, from the title to the Ember", { seed = 1 }, function()
  test.step()
  test.click("New Game")
  test.step(2)
  for floor = 1, 3 do
    test.equal(test.find("Game").Game.floor, floor)
    bot.clear_floor()
  end
  test.wait(1)
  assert(test.shows("The Ember is yours"))
  assert(#tarn.query("Boss") == 0 and not tarn.save.exists("run"))
end)

test("a gamepad walks, looks, strikes and drinks", DUNGEON, function()
  local player = start()
  local skeleton = lone_enemy("skeleton", ahead_of(player, 2))
  test.press("gamepad:right_trigger", 15)
  test.equal(skeleton.Health.points, 20)
  skeleton:destroy()

  player.Health.points = 50
  test.press("gamepad:west")
  test.equal({ player.Health.points, player.Inventory.potions }, { 90, 0 })

  local goal, yaw = ahead_of(player, 2), player.Player.yaw
  test.press("gamepad:left_y", 30)
  test.near(player.position, goal, 0.3)
  test.press("gamepad:right_x", 30)
  test.near(player.Player.yaw, yaw - 1.5, 0.1)
end)

test("a locked door opens only to its key", DUNGEON, function()
  local player = start()
  remove_enemies()
  local door = bot.spot("locked_door")
  bot.go_to(door.position, function() return test.shows("Locked. Find the gold key") end, "the door")
  test.press("move_y", 90)
  assert(door:is_alive() and player.position:distance(door.position) < 1, "the player stands at the bars")
  test.equal(#route_to_exit(), 0)

  bot.take(bot.spot("key"))
  bot.take(door)
  assert(#route_to_exit() > 0)
end)

test("a skeleton finds its way from a far room, and the player can die", DUNGEON, function()
  local player = start()
  local skeleton = lone_enemy("skeleton", bot.spot("key").position)
  assert(skeleton.position:distance(player.position) > 15)
  test.wait(1)
  test.equal(skeleton.Enemy.state, "waiting")
  skeleton.Enemy:wake()
  test.wait_until(function() return test.shows("Your light goes out") end, 60, "the skeleton to win")
  assert(not tarn.input.is_pointer_locked())

  test.wait(1)
  test.click("Try Again")
  test.equal(start().Health.points, 100)
  assert(not tarn.time.is_paused() and tarn.input.is_pointer_locked())
end)

test("the Ember cannot be taken while the Warden stands", DUNGEON, function()
  local player = start()
  local warden = lone_enemy("warden", ahead_of(player, 4))
  tarn.spawn("assets/prefabs/altar.prefab.json", player.position + tarn.right)
  test.wait_until(function() return player.Health.points == 72 end, 3, "the Warden's blow")
  assert(test.shows("The Warden still stands guard") and not tarn.time.is_paused())
  warden:destroy()
  test.wait(1)
  assert(test.shows("The Ember is yours"))
end)

test("stepping back dodges a blow", DUNGEON, function()
  local player = start()
  local skeleton = lone_enemy("skeleton", ahead_of(player, 2.5))
  test.wait_until(function() return skeleton.Enemy.state == "winding_up" end)
  test.wait(0.2)
  test.hold("key:s")
  test.wait_until(function() return skeleton.Enemy.state == "recovering" end)
  test.equal(player.Health.points, 100)
end)

test("a wraith's bolt hurts, unless the sword meets it", DUNGEON, function()
  local player = start()
  lone_enemy("wraith", ahead_of(player, 4))
  test.wait_until(function() return player.Health.points == 86 end, 3, "the first bolt")
  test.wait_until(function() return tarn.query("Bolt")[1] end)
  test.wait(0.15)
  test.press("mouse:left")
  test.wait(0.7)
  test.equal({ player.Health.points, #tarn.query("Bolt") }, { 86, 0 })
end)
