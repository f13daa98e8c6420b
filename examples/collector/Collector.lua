-- Runs, jumps and collects coins. Collector.ts and collector.c are the same game.
local COINS, FIELD, REACH, GRAVITY = 12, 4, 1.25, 20

local function drop_coin()
  local x = tarn.random.integer(-FIELD, FIELD)
  local z = tarn.random.integer(-FIELD, FIELD)
  local y = tarn.random.integer(0, 2)
  local coin = tarn.create("Coin", { Primitive = { shape = "sphere" } })
  coin.position = tarn.vec3(x, y, z)
  coin:set_tag("coin")
end

return {
  fields = { speed = 4.0, jump_speed = 8.0, rise = 0.0, score = 0 },

  on_start = function(self)
    for _ = 1, COINS do
      drop_coin()
    end
  end,

  on_fixed_update = function(self, dt)
    if self.entity.position.y <= 0 then
      self.rise = tarn.input.pressed("jump") and self.jump_speed or 0
    else
      self.rise = self.rise - GRAVITY * dt
    end
    local move = tarn.input.vector("move_x", "move_y") * self.speed
    local place = self.entity.position + tarn.vec3(move.x, self.rise, -move.y) * dt
    self.entity.position = tarn.vec3(place.x, math.max(place.y, 0), place.z)

    for _, coin in ipairs(tarn.find_tagged("coin")) do
      if coin.position:distance(self.entity.position) < REACH then
        self.score = self.score + 1 + math.floor(coin.position.y)
        coin:destroy()
        drop_coin()
      end
    end
  end,
}
