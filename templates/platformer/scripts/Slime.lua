---@type Script
return {
  help = "A Hazard that the hero can squash by landing on it.",
  fields = {
    bounce_height = tarn.field.number(2.2, { min = 0, help = "Metres." }),
  },

  on_trigger_enter = function(self, other)
    local entity = self.entity
    local from_above = other.velocity.y < 0 and other.world_position.y > entity.world_position.y + 0.2
    if not (other.Hero and from_above) then return end

    other.Hero:bounce(self.bounce_height)
    for _, component in ipairs { "Hazard", "Mover", "Collider" } do
      entity:remove(component)
    end
    tarn.audio.play("assets/sounds/stomp.wav")
    tarn.tween(entity, { scale = { 1.6, 0.15, 1.6 } }, 0.15, { ease = "quad_out" }):wait()
    tarn.particles.spawn("assets/effects/poof.particles.json", entity.world_position)
    entity:destroy()
  end,
}
