---@type Script
return {
  help = "Shows a hint when the hero enters its trigger.",
  fields = {
    text = tarn.field.string("", { help = "An action's name in braces, as in {jump}, stands for its key or button." }),
  },

  on_trigger_enter = function(self, other)
    if other.Hero then
      tarn.emit("message", (self.text:gsub("{([%w_]+)}", require("lib.text").controls)))
    end
  end,
}
