local function start_pause_and_leave(buttons)
  test.step()
  test.press(buttons.accept)
  test.wait_until(function() return test.shows("WAVE 1") end)

  test.press(buttons.pause)
  assert(test.shows("Paused") and tarn.time.is_paused())
  test.press(buttons.down)
  test.press(buttons.accept)
  test.press(buttons.left)
  assert(tarn.audio.bus_volume("master") < 1, "the first slider is the master volume")
  test.press(buttons.back)
  assert(tarn.time.is_paused(), "leaving the options does not resume")
  test.press(buttons.pause)
  assert(not tarn.time.is_paused())
end

test("the menus work by keyboard", function()
  start_pause_and_leave { accept = "key:enter", pause = "key:escape", back = "key:escape", down = "key:down", left = "key:left" }
end)

test("the menus work by gamepad", function()
  start_pause_and_leave {
    accept = "gamepad:south", pause = "gamepad:start", back = "gamepad:east",
    down = "gamepad:dpad_down", left = "gamepad:dpad_left",
  }
end)

test("a key that is set in the menus flies the ship", function()
  test.step()
  test.click("Options")
  test.click("W")
  test.press("key:i")
  test.click("Back")
  test.click("Play")
  test.press("key:i", 30)
  assert(test.find("Ship").position.z < -3)
end)
