---@type Script
return {
  help = "Hurts whatever has Health, for as long as that is in its trigger.",

  on_trigger_enter = function(self, other)
    if other.Health then self.victim = other end
  end,

  on_trigger_exit = function(self, other)
    if other == self.victim then self.victim = nil end
  end,

  on_fixed_update = function(self)
    if self.victim then self.victim.Health:hurt(self.entity.world_position) end
  end,
}
