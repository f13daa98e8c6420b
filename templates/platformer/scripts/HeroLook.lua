local HARD_LANDING_SPEED = 5

---@type Script
return {
  help = "Shows what the Hero does: sets the animator's parameters, squashes the model, and adds dust and sounds.",
  fields = {
    model = tarn.field.entity { help = "The one with the Animator." },
    dust = tarn.field.entity { help = "Trails behind a run." },
  },

  on_start = function(self)
    self.fall_speed = 0
  end,

  on_fixed_update = function(self, dt)
    local entity, model = self.entity, self.model
    local speed = entity.CharacterController.walk_velocity:length()
    tarn.animation.set(model, "speed", speed)
    tarn.animation.set(model, "rise", entity.velocity.y)
    tarn.animation.set_bool(model, "grounded", entity.grounded)
    self.dust.ParticleEmitter.rate = (entity.grounded and speed > 3) and 1 or 0

    if entity.grounded and self.fall_speed > HARD_LANDING_SPEED then self:on_landed() end
    self.fall_speed = entity.grounded and 0 or math.max(self.fall_speed, -entity.velocity.y)
    model.scale = model.scale:lerp(tarn.one, 10 * dt)
  end,

  on_jumped = function(self)
    self.model.scale = tarn.vec3(0.78, 1.3, 0.78)
    tarn.audio.play("assets/sounds/jump.wav", { pitch = tarn.random.number(0.95, 1.08) })
  end,

  on_landed = function(self)
    self.model.scale = tarn.vec3(1.28, 0.68, 1.28)
    tarn.audio.play("assets/sounds/land.wav")
    tarn.particles.spawn("assets/effects/landing.particles.json", self.entity.world_position)
  end,

  on_bounced = function(self)
    tarn.animation.trigger(self.model, "flip")
  end,

  on_hurt = function(self)
    tarn.animation.trigger(self.model, "hurt")
    tarn.audio.play("assets/sounds/hurt.wav")
    tarn.particles.spawn("assets/effects/sparkle.particles.json", self.entity.world_position + tarn.up)
    tarn.input.rumble(0.7, 0.4, 0.25)
  end,

  on_won = function(self)
    tarn.animation.trigger(self.model, "cheer")
    local to_camera = -tarn.camera.active().forward:with { y = 0 }
    tarn.tween(self.entity, { rotation = tarn.look(to_camera) }, 0.4)
  end,
}
