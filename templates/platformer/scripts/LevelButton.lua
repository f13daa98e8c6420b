local records = require("lib.records")
local text = require("lib.text")

---@type Script
return {
  help = "A button of the title screen that starts a level, and shows the best results there.",
  fields = {
    level = tarn.field.asset("scene"),
    after = tarn.field.asset("scene", nil, { help = "The level that must be won first, if any." }),
    note = tarn.field.entity { help = "The text for the results." },
  },

  on_start = function(self)
    local best = records.get(self.level)
    local is_open = not self.after or records.get(self.after) ~= nil
    self.entity.GuiElement.interactive = is_open
    if best then
      self.note.GuiText.text = string.format("Best: %d coins, %s", best.coins, text.time(best.seconds))
    else
      self.note.GuiText.text = is_open and "Find the star" or "Locked"
    end
  end,

  on_ui_event = function(self, event)
    if event.kind == "click" then tarn.scene.change(self.level) end
  end,
}
