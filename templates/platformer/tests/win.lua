local bot = require("lib.bot")

---@param words string
local function wait_for(words)
  test.wait_until(function() return test.shows(words) end, 5, words)
end

test("a gamepad alone plays from the title to the end, and the records last", function()
  test.step(2)
  test.press("gamepad:south")
  wait_for("Clover Isles")
  bot.play()
  wait_for("Level clear!")
  assert(not tarn.input.is_pointer_locked())
  local coins = test.find("Level").Level.coins
  assert(coins > 10, "it picked up coins on the way")

  test.press("gamepad:south")
  wait_for("Sunset Light")
  bot.play()
  wait_for("You win!")
  assert(not test.shows("Next Level"))

  test.play("scenes/main.scene.json")
  test.step(2)
  assert(test.shows("Best: " .. coins .. " coins"))
  test.click("Sunset Light")
  test.equal(tarn.scene.current(), "scenes/level_2.scene.json")
end)
