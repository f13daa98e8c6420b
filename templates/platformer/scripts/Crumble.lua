---@type Script
return {
  help = "Gives way soon after the hero enters its trigger, and comes back later.",
  fields = {
    platform = tarn.field.entity { help = "The solid part." },
    hold_time = tarn.field.number(0.9, { min = 0, help = "Seconds for which it shakes." }),
    gone_time = tarn.field.number(2.5, { min = 0, help = "Seconds until it is back." }),
  },

  on_trigger_enter = function(self, other)
    if not other.Hero or self.is_crumbling then return end
    self.is_crumbling = true
    tarn.audio.play("assets/sounds/crumble.wav")
    self:shake()
    tarn.particles.spawn("assets/effects/crumbs.particles.json", self.entity.world_position)
    self.platform.enabled = false
    tarn.wait(self.gone_time)
    self:grow_back()
    self.is_crumbling = false
  end,

  -- Only the model moves, so the hero's footing stays firm.
  shake = function(self)
    local model = self.platform:find("Model")
    local shaking = tarn.every(0.03, function() model.position = tarn.random.direction() * 0.06 end)
    tarn.wait(self.hold_time)
    shaking:cancel()
    model.position = tarn.zero
  end,

  grow_back = function(self)
    local model = self.platform:find("Model")
    self.platform.enabled = true
    model.scale = tarn.one * 0.1
    tarn.tween(model, { scale = tarn.one }, 0.25, { ease = "back_out" })
  end,
}
