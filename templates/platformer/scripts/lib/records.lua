-- The best results in each level, which last from run to run.
local records = {}

local SLOT = "records"

---@class Record
---@field coins integer
---@field seconds number

---@param level string The scene's path.
---@return Record? # Nothing until the level has been won.
function records.get(level)
  return (tarn.save.read(SLOT) or {})[level]
end

-- The most coins and the shortest time may come from different runs.
---@param level string
---@param run Record
---@return boolean # Whether it beat an earlier one.
function records.add(level, run)
  local all = tarn.save.read(SLOT) or {}
  local best = all[level] or run
  all[level] = { coins = math.max(best.coins, run.coins), seconds = math.min(best.seconds, run.seconds) }
  local saved, reason = tarn.save.write(SLOT, all)
  if not saved then tarn.log.warning("The record was not saved:", reason) end
  return run.coins > best.coins or run.seconds < best.seconds
end

return records
