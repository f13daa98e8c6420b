---@type Script
return {
  help = "Throws the hero upwards from its trigger.",
  fields = {
    height = tarn.field.number(6, { min = 0, help = "Metres." }),
    model = tarn.field.entity { help = "Wobbles." },
  },

  on_trigger_enter = function(self, other)
    if not other.Hero then return end
    other.Hero:bounce(self.height)
    tarn.audio.play("assets/sounds/spring.wav")
    self.model.scale = tarn.vec3(1.35, 0.4, 1.35)
    tarn.tween(self.model, { scale = tarn.one }, 0.7, { ease = "elastic_out" })
  end,
}
