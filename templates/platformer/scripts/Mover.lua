---@type Script
return {
  help = "Travels there and back. With a kinematic RigidBody, it carries what stands on it.",
  fields = {
    travel = tarn.field.vec3(tarn.vec3(4, 0, 0), { help = "From where it is placed to the far end, in metres." }),
    seconds = tarn.field.number(2.5, { min = 0.1, help = "For one way." }),
    rest = tarn.field.number(0.7, { min = 0, help = "Seconds at each end." }),
    head_start = tarn.field.number(0, { min = 0, max = 1, help = "The share of a round trip that is done at first." }),
    faces_travel = tarn.field.boolean(false, { help = "Turns round at each end." }),
  },

  on_start = function(self)
    self.home = self.entity.position
    self.time = self.head_start * 2 * (self.seconds + self.rest)
  end,

  on_fixed_update = function(self, dt)
    local entity = self.entity
    local leg = self.seconds + self.rest
    self.time = (self.time + dt) % (2 * leg)
    local is_returning = self.time >= leg
    local share = math.min(self.time % leg / self.seconds, 1)
    local eased = (1 - math.cos(share * math.pi)) / 2
    entity.position = self.home + self.travel * (is_returning and 1 - eased or eased)
    if self.faces_travel then
      entity.rotation = entity.rotation:lerp(tarn.look(is_returning and -self.travel or self.travel), 8 * dt)
    end
  end,
}
