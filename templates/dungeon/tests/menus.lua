local bot = require("lib.bot")

local function play_through_menus(down, accept, back, pause)
  test.step(2)
  assert(test.shows("The Last Ember") and not test.shows("Continue"))
  test.press(down)
  test.press(accept)
  assert(test.shows("Drink a potion"), "the options are open")
  test.press(back)
  test.equal(tarn.ui.focus().name, "Options")
  tarn.ui.set_focus(test.find("New Game"))
  test.press(accept)
  test.step(2)
  assert(tarn.input.is_pointer_locked())

  test.press(pause)
  assert(test.shows("Paused") and tarn.time.is_paused() and not tarn.input.is_pointer_locked())
  test.press(accept)
  assert(not tarn.time.is_paused() and tarn.input.is_pointer_locked())

  test.press(pause)
  test.press(down)
  test.press(down)
  test.press(accept)
  test.step(2)
  test.equal(tarn.ui.focus().name, "Continue")
  assert(not tarn.time.is_paused() and not tarn.input.is_pointer_locked())
end

test("the menus work with the keyboard", function()
  play_through_menus("key:down", "key:enter", "key:escape", "key:escape")
end)

test("the menus work with a gamepad", function()
  play_through_menus("gamepad:dpad_down", "gamepad:south", "gamepad:east", "gamepad:start")
end)

test("the pause menu sets the volume and the keys", { scene = "scenes/dungeon.scene.json" }, function()
  test.step(2)
  test.press("key:escape")
  test.click(test.find("/Pause Menu/Paused/Panel/Options"))
  test.press("key:left")
  assert(tarn.audio.bus_volume("master") < 1)
  test.click(test.find("Forward"):find("Key"))
  test.press("key:i")
  test.equal(tarn.input.bindings("move_y")[1].control, "key:i")
  test.press("key:escape")
  assert(test.ui("Resume") and not test.shows("Forward") and tarn.time.is_paused(), "Escape closes only the options")
end)

test("the look speed turns the player faster, and is remembered", { scene = "scenes/dungeon.scene.json" }, function()
  local function turn()
    test.step(2)
    local player = test.find("Player").Player
    local yaw = player.yaw
    test.press("gamepad:right_x", 20)
    return yaw - player.yaw
  end
  local usual = turn()
  test.press("gamepad:start")
  test.click(test.find("/Pause Menu/Paused/Panel/Options"))
  for _ = 1, 3 do test.press("gamepad:dpad_down") end
  for _ = 1, 5 do test.press("gamepad:dpad_right") end
  test.press("gamepad:east")
  test.press("gamepad:start")
  test.near(turn(), usual * 1.5, 0.01)

  test.play("scenes/dungeon.scene.json")
  test.near(turn(), usual * 1.5, 0.01)
end)

local function state_of_run()
  local player, spots = test.find("Player"), {}
  for _, spot in ipairs(tarn.dungeon.spots(test.find("Dungeon"))) do table.insert(spots, spot.name) end
  return {
    floor = test.find("Game").Game.floor,
    health = player.Health.points,
    inventory = tarn.copy(player.Inventory),
    spots = spots,
    exit = bot.spot("exit").position,
    map = #test.find("Sheet"):children(),
  }
end

test("continuing brings back the floor as it was left", { scene = "scenes/dungeon.scene.json", seed = 1 }, function()
  test.step(2)
  tarn.emit("exit_reached")
  test.step(2)
  bot.take(bot.spot("key", 1))
  test.press("key:escape")
  local before, position = state_of_run(), test.find("Player").position
  test.click("Save and Quit")

  test.play("scenes/main.scene.json", 99)
  test.step(2)
  test.click("Continue on floor 2")
  test.step(2)
  test.equal(state_of_run(), before)
  test.near(test.find("Player").position, position, 0.05)
end)

test("a new game leaves the old save behind", function()
  tarn.save.write("run", { version = 1, floor = 3 })
  test.step(2)
  assert(test.shows("Continue on floor 3"))
  test.click("New Game")
  test.step(2)
  test.equal(tarn.save.read("run").floor, 1)
end)
