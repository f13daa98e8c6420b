---@type Script
return {
  help = "The first time that the hero enters its trigger, it heals, and becomes the place to come back to.",
  fields = {
    flag = tarn.field.entity { help = "Is raised." },
    color = tarn.field.color("#ff4d6d", { help = "Of the raised flag." }),
  },

  on_trigger_enter = function(self, other)
    if not other.Health or self.is_reached or other.Health.hearts == 0 then return end
    self.is_reached = true
    other.Health:reach_checkpoint(self.entity.world_position)
    tarn.emit("message", "Checkpoint!")
    tarn.audio.play("assets/sounds/checkpoint.wav")
    tarn.particles.spawn("assets/effects/confetti.particles.json", self.flag.world_position + tarn.up * 2)
    self.flag.MeshRenderer.tint = self.color
    tarn.tween(self.flag, { position = { y = 2.35 } }, 0.6, { ease = "back_out" })
  end,
}
