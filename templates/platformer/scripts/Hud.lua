local text = require("lib.text")

local MESSAGE_SECONDS = 3.5
local LOST_HEART = tarn.color(0.05, 0.05, 0.15, 0.4)
local FULL_HEART = tarn.color(1, 1, 1)

---@type Script
return {
  help = "Shows the hearts, the coins, the time, and each \"message\" event.",
  order = 1, -- after the Level and the Health that it reads
  fields = {
    hearts = tarn.field.entity { help = "The row that they go into." },
    coins = tarn.field.entity(),
    clock = tarn.field.entity(),
    banner = tarn.field.entity { help = "For the level's title." },
    message = tarn.field.entity { help = "A panel with a child called Text." },
  },

  on_start = function(self)
    self.level = tarn.query("Level")[1].Level
    self.message_left = 0
    for _ = 1, self.level.hero.Health.max_hearts do
      local parts = { GuiElement = { size = { 52, 52 } }, GuiImage = { texture = "assets/ui/heart.png" } }
      tarn.create("Heart", parts, self.hearts)
    end
    tarn.on("message", function(words) self:say(words) end)
    tarn.on("coin_collected", function() self:bump_coins() end)

    self.banner.GuiText.text = self.level.title
    tarn.wait(2)
    tarn.tween(self.banner.GuiElement, { opacity = 0 }, 0.6)
  end,

  on_update = function(self, dt)
    local level = self.level
    for index, heart in ipairs(self.hearts:children()) do
      heart.GuiImage.color = index <= level.hero.Health.hearts and FULL_HEART or LOST_HEART
    end
    self.coins.GuiText.text = level.coins .. " / " .. level.total_coins
    self.clock.GuiText.text = text.time(level.seconds)
    self.message_left = self.message_left - dt
    self.message.GuiElement.opacity = tarn.clamp(self.message_left * 3, 0, 1)
  end,

  ---@param words string
  say = function(self, words)
    self.message:find("Text").GuiText.text = words
    self.message_left = MESSAGE_SECONDS
  end,

  bump_coins = function(self)
    self.coins.GuiText.color = "#ffd23f"
    tarn.tween(self.coins.GuiText, { color = "#ffffff" }, 0.4)
  end,
}
