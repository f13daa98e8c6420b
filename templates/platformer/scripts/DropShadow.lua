local REACH = 15

---@type Script
return {
  help = "Keeps its Primitive on the ground straight below its parent, which shows where a jump will end.",

  on_late_update = function(self)
    local owner = self.entity.parent
    local from = owner.drawn_position + tarn.up * 0.3
    local hit = tarn.physics.raycast(from, -tarn.up, REACH, { ignore = owner })
    self.entity:set_component_enabled("Primitive", hit ~= nil)
    if hit then
      self.entity.position = { y = 0.33 - hit.distance }
      self.entity.scale = tarn.one * (1 - 0.6 * hit.distance / REACH)
    end
  end,
}
