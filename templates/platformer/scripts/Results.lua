local text = require("lib.text")

---@type Script
return {
  help = "Shows a screen when the level is won or lost.",
  fields = {
    won = tarn.field.entity(),
    lost = tarn.field.entity(),
    pause_menu = tarn.field.entity { help = "Is switched off by then." },
    delay = tarn.field.number(1.6, { min = 0, help = "Seconds, so that a late jump does not press a button." }),
  },

  on_start = function(self)
    tarn.on("level_won", function(level, is_record) self:show_win(level, is_record) end)
    tarn.on("level_lost", function() self:show(self.lost) end)
  end,

  ---@param level Level
  ---@param is_record boolean
  show_win = function(self, level, is_record)
    local screen = self.won
    self.next_level = level.next_level
    screen:find("Heading").GuiText.text = level.next_level and "Level clear!" or "You win!"
    screen:find("Score").GuiText.text =
      string.format("%d of %d coins in %s", level.coins, level.total_coins, text.time(level.seconds))
    screen:find("Record").enabled = is_record
    screen:find("Next Level").enabled = level.next_level ~= nil
    self:show(screen)
  end,

  ---@param screen Entity
  show = function(self, screen)
    self.pause_menu.enabled = false
    tarn.after(self.delay, function()
      tarn.input.lock_pointer(false)
      screen.enabled = true
    end)
  end,

  go_on = function(self)
    tarn.scene.change(self.next_level)
  end,
}
