local records = require("lib.records")

local STREAK_SECONDS = 1
-- Coins that follow each other closely play up a major scale.
local STREAK_PITCHES = { 1, 9 / 8, 5 / 4, 4 / 3, 3 / 2, 5 / 3, 15 / 8, 2 }

---@type Script
return {
  help = "Counts coins and time, and ends the level. Each level has one, with its music.",
  fields = {
    title = tarn.field.string("New Level", { help = "Shown as it begins." }),
    next_level = tarn.field.asset("scene", nil, { help = "With none, this is the last." }),
    hero = tarn.field.entity(),
  },

  on_start = function(self)
    self.coins = 0
    self.total_coins = #tarn.query("Coin")
    self.seconds = 0
    self.is_over = false
    self.streak = 0
    self.last_coin_time = 0
    tarn.input.lock_pointer()
    tarn.on("coin_collected", function() self:count_coin() end)
    tarn.on("goal_reached", function() self:win() end)
    tarn.on("hearts_gone", function() self:lose() end)
  end,

  on_fixed_update = function(self, dt)
    if not self.is_over then self.seconds = self.seconds + dt end
  end,

  count_coin = function(self)
    local is_soon = self.seconds - self.last_coin_time < STREAK_SECONDS
    self.streak = is_soon and math.min(self.streak + 1, #STREAK_PITCHES) or 1
    self.last_coin_time = self.seconds
    self.coins = self.coins + 1
    tarn.audio.play("assets/sounds/coin.wav", { pitch = STREAK_PITCHES[self.streak] })
    if self.coins == self.total_coins then tarn.emit("message", "Every coin!") end
  end,

  win = function(self)
    if self.is_over then return end
    self:finish("assets/sounds/win.ogg")
    self.hero:send("on_won")
    local is_record = records.add(tarn.scene.current(), { coins = self.coins, seconds = self.seconds })
    tarn.emit("level_won", self, is_record)
  end,

  lose = function(self)
    if self.is_over then return end
    self:finish("assets/sounds/lose.ogg")
    tarn.emit("level_lost", self)
  end,

  ---@param jingle string
  finish = function(self, jingle)
    self.is_over = true
    self.hero.Hero.has_control = false
    self.entity.AudioSource.playing = false
    tarn.audio.play(jingle, { bus = "music" })
  end,
}
