local BLINKS_A_SECOND = 7

---@type Script
return {
  help = "The hero's hearts, and where it comes back after a fall.",
  fields = {
    max_hearts = tarn.field.integer(4, { min = 1, max = 10, help = "A new checkpoint fills them up." }),
    safe_time = tarn.field.number(1.5, { min = 0, help = "Seconds after a hit in which nothing hurts." }),
    mesh = tarn.field.entity { help = "Blinks for that time." },
  },

  on_start = function(self)
    self.hearts = self.max_hearts
    self.safe_left = 0
    self.is_away = false
    self.return_point = self.entity.world_position
  end,

  on_fixed_update = function(self, dt)
    self.safe_left = math.max(self.safe_left - dt, 0)
    local blink = self.safe_left * BLINKS_A_SECOND % 1 > 0.5
    self.mesh.MeshRenderer.glow = blink and "#c03030" or "#000000"
  end,

  ---@param point Vec3
  reach_checkpoint = function(self, point)
    self.return_point = point
    self.hearts = self.max_hearts
  end,

  ---@param source Vec3 The hero is thrown away from here.
  hurt = function(self, source)
    local hero = self.entity.Hero
    if self.safe_left > 0 or not hero.has_control then return end
    hero:knock_back((self.entity.world_position - source):with { y = 0 }:normalized() * 3.5, 0.3)
    self.entity:send("on_hurt")
    self:lose_heart()
    if self.hearts == 0 then
      tarn.after(0.45, function() self:vanish() end)
    end
  end,

  fall_in_sea = function(self)
    if self.is_away then return end
    self:vanish()
    if self.hearts > 0 then self:lose_heart() end
    if self.hearts > 0 then
      tarn.after(0.8, function() self:come_back() end)
    end
  end,

  lose_heart = function(self)
    self.hearts = self.hearts - 1
    self.safe_left = self.safe_time
    if self.hearts == 0 then tarn.emit("hearts_gone") end
  end,

  vanish = function(self)
    self:set_away(true)
    tarn.particles.spawn("assets/effects/poof.particles.json", self.entity.world_position)
  end,

  come_back = function(self)
    self.entity:teleport(self.return_point)
    self:set_away(false)
    tarn.particles.spawn("assets/effects/poof.particles.json", self.return_point)
    tarn.emit("hero_returned")
  end,

  ---@param away boolean
  set_away = function(self, away)
    self.is_away = away
    self.entity.CharacterController.walk_velocity = tarn.zero
    self.entity:set_component_enabled("CharacterController", not away)
    self.entity:set_component_enabled("Hero", not away)
    for _, part in ipairs(self.entity:children()) do
      part.enabled = not away
    end
  end,
}
