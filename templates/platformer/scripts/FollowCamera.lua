local LOWEST_PITCH, HIGHEST_PITCH = math.rad(-70), math.rad(-3)
local LANDMARK_PULL = 2

---@type Script
return {
  help = "Steers its SpringArm, which follows the hero and keeps out of walls.",
  fields = {
    mouse_speed = tarn.field.number(0.003, { min = 0, help = "Radians a pixel." }),
    stick_speed = tarn.field.number(2.6, { min = 0, help = "Radians a second, for the stick and the keys." }),
    swing = tarn.field.number(0.07, { min = 0, help = "Radians that it turns by itself for each metre run sideways." }),
    height = tarn.field.number(1.5, { help = "Of the point that it looks at, above the hero's feet." }),
    slack = tarn.field.number(2.4, { min = 0, help = "How high the hero can jump before the view rises too." }),
  },

  on_start = function(self)
    self:snap()
    tarn.on("hero_returned", function() self:snap() end)
    tarn.on("landmark_changed", function(landmark) self.landmark = landmark end)
  end,

  snap = function(self)
    self.floor = self.entity.SpringArm.target.world_position.y
    self.shown_floor = self.floor
  end,

  on_update = function(self, dt)
    if dt == 0 then return end
    self:turn(dt)
    if self.landmark then self:face(self.landmark.world_position, dt) end
  end,

  ---@param dt number
  turn = function(self, dt)
    local arm = self.entity.SpringArm
    local turn = tarn.input.vector("look_x", "look_y") * (self.stick_speed * dt)
    if tarn.input.is_pointer_locked() then
      turn = turn + tarn.vec2(tarn.input.value("mouse:x"), tarn.input.value("mouse:y")) * self.mouse_speed
    end
    local sideways = arm.target.CharacterController.walk_velocity:dot(self.entity.right)
    arm.yaw = arm.yaw - turn.x - sideways * self.swing * dt
    arm.pitch = tarn.clamp(arm.pitch + turn.y * 0.6, LOWEST_PITCH, HIGHEST_PITCH)
  end,

  ---@param point Vec3
  ---@param dt number
  face = function(self, point, dt)
    local arm = self.entity.SpringArm
    local outwards = arm.target.world_position - point
    local shortest_turn = (math.atan(outwards.x, outwards.z) - arm.yaw + math.pi) % (2 * math.pi) - math.pi
    arm.yaw = arm.yaw + shortest_turn * math.min(LANDMARK_PULL * dt, 1)
  end,

  -- The view keeps to the height of the last ground. One that bobs with each jump makes landings hard to judge.
  on_late_update = function(self, dt)
    local arm = self.entity.SpringArm
    local feet = arm.target.drawn_position.y
    self.floor = arm.target.grounded and feet or tarn.clamp(self.floor, feet - self.slack, feet)
    self.shown_floor = math.max(tarn.lerp(self.shown_floor, self.floor, math.min(6 * dt, 1)), feet - self.slack)
    arm.offset = { y = self.shown_floor + self.height - feet }
  end,
}
