-- Values as the player reads them.
local text = {}

local NICER_NAMES = { south = "A", east = "B", west = "X", north = "Y", right_x = "the right stick" }

---@param seconds number
---@return string # Such as "1:07".
function text.time(seconds)
  return string.format("%d:%02d", seconds // 60, seconds % 60 // 1)
end

---@param action string
---@return string # What it is bound to now, such as "E or Q". With a gamepad plugged in, the buttons of that.
function text.controls(action)
  local names = {}
  for _, binding in ipairs(tarn.input.bindings(action)) do
    local device, name = binding.control:match("(%a+)%d*:(.+)")
    if (device == "gamepad") == tarn.input.has_gamepad() then
      table.insert(names, NICER_NAMES[name] or (name:gsub("_", " "):gsub("^%l", string.upper)))
    end
  end
  return table.concat(names, " or ")
end

return text
