local WORLD_GRAVITY = 9.81
local TURN_RATE = 16

---@type Script
return {
  help = "Runs and jumps a CharacterController, in the directions that the camera sees.",
  fields = {
    speed = tarn.field.number(7, { min = 0, help = "Metres a second." }),
    ground_grip = tarn.field.number(60, { min = 0, help = "Acceleration on the ground. Try 8 for ice." }),
    air_grip = tarn.field.number(34, { min = 0, help = "Acceleration in the air." }),
    jump_height = tarn.field.number(2.3, { min = 0, help = "Metres, with the button held." }),
    gravity = tarn.field.number(30, { min = 1, help = "On the way up. More makes the same jump quicker." }),
    fall_weight = tarn.field.number(1.3, { min = 1, help = "Multiplies gravity on the way down." }),
    release_weight = tarn.field.number(3, { min = 1, help = "The same once the button is let go: a tap is a hop." }),
    coyote_time = tarn.field.number(0.12, { min = 0, help = "Seconds past a ledge in which a jump still works." }),
    jump_buffer = tarn.field.number(0.14, { min = 0, help = "Seconds before landing in which a press still counts." }),
  },

  on_start = function(self)
    self.has_control = true
    self.coyote_left = 0
    self.buffer_left = 0
    self.stun_left = 0
    self.can_cut_jump = false
  end,

  on_fixed_update = function(self, dt)
    self.stun_left = math.max(self.stun_left - dt, 0)
    if self.stun_left == 0 then
      self:run(dt)
      self:jump_if_asked(dt)
    end
    self.entity.CharacterController.gravity_scale = self.gravity * self:weight() / WORLD_GRAVITY
  end,

  ---@return Vec3 # Level, and no longer than 1.
  wanted_direction = function(self)
    if not self.has_control then return tarn.zero end
    local stick = tarn.input.vector("move_x", "move_y")
    local right = tarn.camera.active().right
    return right * stick.x + tarn.up:cross(right) * stick.y
  end,

  ---@param dt number
  run = function(self, dt)
    local entity = self.entity
    local controller = entity.CharacterController
    local direction = self:wanted_direction()
    local grip = entity.grounded and self.ground_grip or self.air_grip
    controller.walk_velocity = tarn.move_towards(controller.walk_velocity, direction * self.speed, grip * dt)
    if direction ~= tarn.zero then
      entity.rotation = entity.rotation:lerp(tarn.look(direction), TURN_RATE * dt)
    end
  end,

  -- Both the ground and the press are remembered for a moment, so a jump need not be timed to the frame.
  ---@param dt number
  jump_if_asked = function(self, dt)
    local grounded = self.entity.grounded
    local pressed = tarn.input.pressed("jump")
    self.coyote_left = grounded and self.coyote_time or self.coyote_left - dt
    self.buffer_left = pressed and self.jump_buffer or self.buffer_left - dt
    if self.has_control and (grounded or self.coyote_left > 0) and (pressed or self.buffer_left > 0) then
      self:launch(self.jump_height)
      self.can_cut_jump = true
      self.entity:send("on_jumped")
    end
  end,

  ---@return number
  weight = function(self)
    if self.entity.velocity.y < 0 then return self.fall_weight end
    if self.can_cut_jump and not tarn.input.down("jump") then return self.release_weight end
    return 1
  end,

  ---@param height number Metres.
  launch = function(self, height)
    self.entity:jump(math.sqrt(2 * self.gravity * height))
    self.coyote_left = 0
    self.buffer_left = 0
    self.can_cut_jump = false
  end,

  -- Off a mushroom or a slime.
  ---@param height number Metres.
  bounce = function(self, height)
    self:launch(height)
    self.entity:send("on_bounced")
  end,

  ---@param velocity Vec3
  ---@param seconds number For which the player cannot steer.
  knock_back = function(self, velocity, seconds)
    self:launch(0.9)
    self.entity.CharacterController.walk_velocity = velocity
    self.stun_left = seconds
  end,
}
