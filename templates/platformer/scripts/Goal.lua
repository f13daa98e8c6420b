---@type Script
return {
  help = "Wins the level when the hero enters its trigger.",

  on_trigger_enter = function(self, other)
    if not (other.Hero and other.Hero.has_control) then return end
    tarn.emit("goal_reached")
    tarn.particles.spawn("assets/effects/confetti.particles.json", self.entity.world_position)
    local overhead = other.world_position:with { y = self.entity.world_position.y + 1.4 }
    tarn.tween(self.entity, { world_position = overhead, scale = tarn.one * 0.7 }, 0.6, { ease = "back_out" })
  end,
}
