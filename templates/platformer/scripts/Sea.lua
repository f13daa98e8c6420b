---@type Script
return {
  help = "Costs a heart when the hero falls into its trigger.",

  on_trigger_enter = function(self, other)
    if not other.Health then return end
    tarn.audio.play("assets/sounds/splash.wav")
    local surface = other.world_position:with { y = self.entity.world_position.y }
    tarn.particles.spawn("assets/effects/splash.particles.json", surface)
    other.Health:fall_in_sea()
  end,
}
