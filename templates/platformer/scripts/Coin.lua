---@type Script
return {
  help = "Collected when the hero enters its trigger.",

  on_trigger_enter = function(self, other)
    if not other.Hero then return end
    tarn.particles.spawn("assets/effects/sparkle.particles.json", self.entity.world_position)
    tarn.emit("coin_collected")
    self.entity:destroy()
  end,
}
