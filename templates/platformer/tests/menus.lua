local LEVEL = { scene = "scenes/level_1.scene.json" }

---@param ... string Controls, one after another.
local function press(...)
  for _, control in ipairs { ... } do test.press(control) end
end

test("the keyboard starts the first level, and the second is locked", function()
  test.step(2)
  assert(test.shows("Locked"))
  press("key:down")
  test.equal(tarn.ui.focus().name, "Options")
  press("key:up", "key:enter")
  test.equal(tarn.scene.current(), LEVEL.scene)
end)

test("a gamepad pauses, lowers the music, and resumes with no jump", LEVEL, function()
  local hero = test.find("Hero")
  test.step(5)
  press("gamepad:start")
  assert(tarn.time.is_paused() and not tarn.input.is_pointer_locked())
  press("gamepad:dpad_down", "gamepad:south", "gamepad:dpad_down", "gamepad:dpad_left")
  assert(tarn.audio.bus_volume("music") < 1)
  press("gamepad:east", "gamepad:dpad_up", "gamepad:south")
  test.step(5)
  assert(not tarn.time.is_paused() and tarn.input.is_pointer_locked() and hero.grounded)
end)

test("jump moves to another key, and the hint says so", LEVEL, function()
  test.step(5)
  press("key:escape")
  test.click("Options")
  test.click("Space")
  press("key:j", "key:escape", "key:escape", "key:j")
  assert(test.find("Hero").velocity.y > 0)
  test.hold("key:w")
  test.wait_until(function() return test.shows("Press J to jump") end, 2, "the hint")
end)

test("the pause menu leads to the title, which quits", LEVEL, function()
  test.step(5)
  press("key:escape")
  test.click("Title Screen")
  test.step(2)
  assert(not tarn.time.is_paused() and not tarn.input.is_pointer_locked())
  test.click("Quit")
  assert(test.has_quit())
end)
