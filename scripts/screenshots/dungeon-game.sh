"$tarn" new Ember --template dungeon >/dev/null

# The game's own bot plays until a skeleton raises its sword.
cat >Ember/tests/picture.lua <<'LUA'
test("picture", { scene = "scenes/dungeon.scene.json", seed = 4 }, function()
  local bot = require("lib.bot")
  test.step(2)
  bot.go_to(bot.spot("key").position, function()
    for _, enemy in ipairs(tarn.query("Enemy")) do
      if enemy.Enemy.state == "winding_up" and enemy.Enemy.seconds_left < 0.25 then return true end
    end
  end, "a fight")
  test.command("render.screenshot", { path = "dungeon-game.png", width = 640, height = 360 })
end)
LUA
"$tarn" test Ember --filter picture.lua >/dev/null
keep Ember/dungeon-game.png
