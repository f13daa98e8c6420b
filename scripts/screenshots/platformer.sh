"$tarn" new Skyhop --template platformer >/dev/null

# The game's own bot plays up to the third jump, timed so that the slime shows.
cat >Skyhop/tests/picture.lua <<'LUA'
test("picture", { scene = "scenes/level_1.scene.json" }, function()
  local hero = test.find("Hero")
  test.wait(3.55)
  require("lib.bot").play(function() return hero.position.z < -20.6 end)
  test.find("Message").enabled = false
  test.command("render.screenshot", { path = "platformer.png", width = 640, height = 360 })
end)
LUA
"$tarn" test Skyhop --filter picture.lua >/dev/null
keep Skyhop/platformer.png
