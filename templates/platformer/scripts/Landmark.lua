---@type Script
return {
  help = "While the hero is in its trigger, the camera swings round to face it: for a climb round a tower.",

  on_trigger_enter = function(self, other)
    if other.Hero then tarn.emit("landmark_changed", self.entity) end
  end,

  on_trigger_exit = function(_, other)
    if other:is_alive() and other.Hero then tarn.emit("landmark_changed", nil) end
  end,
}
