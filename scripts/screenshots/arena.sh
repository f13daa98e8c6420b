"$tarn" new Arena --template arena >/dev/null

cat >Arena/tests/picture.lua <<'LUA'
test("picture", { scene = "scenes/game.scene.json" }, function()
  local ship, game = test.find("Ship"), test.find("Game")
  while game.Game.wave < 8 do require("lib.bot").play(ship) end
  for _ = 1, 72 do require("lib.bot").play(ship) end
  test.command("render.screenshot", { path = "arena.png", width = 640, height = 360 })
end)
LUA
"$tarn" test Arena --filter picture >/dev/null
keep Arena/arena.png
