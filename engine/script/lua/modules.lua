-- `require`, over the project's scripts.
local host = ...

local loaded = {}
-- The state hash does not look into the host, so a changed text counts only by what it does.
host.loaded_versions = {}
-- For each coroutine, the modules that it is loading. One that an error ends takes its list with it.
local stacks = setmetatable({}, { __mode = "k" })

local Stack = {}

function Stack:__close()
  self[#self] = nil
end

local function load_module(name, stack)
  for position, outer in ipairs(stack) do
    if outer.name == name then
      local chain = {}
      for place = position, #stack do
        chain[#chain + 1] = stack[place].name
      end
      error("modules require each other: " .. table.concat(chain, " > ") .. " > " .. name, 3)
    end
  end
  local chunk, version = host.compile(name)
  local module = { name = name, needs = {} }
  stack[#stack + 1] = module
  local _ <close> = stack
  module.value = chunk(name)
  if module.value == nil then
    module.value = true
  end
  loaded[name] = module
  host.loaded_versions[name] = version
  return module
end

local function require_exactly(name)
  local thread = coroutine.running()
  local stack = stacks[thread] or setmetatable({}, Stack)
  stacks[thread] = stack
  local module = loaded[name] or load_module(name, stack)
  if #stack > 0 then
    table.insert(stack[#stack].needs, name)
  end
  return module.value
end

function require(name)
  if type(name) ~= "string" then
    error('require takes the name of a script, such as "lib.maths"', 2)
  end
  name = name:gsub("/", ".")
  if not loaded[name] and host.version(name) == 0 then
    name = name:gsub("^scripts%.", ""):gsub("%.lua$", "")
  end
  return require_exactly(name)
end

host.require = require_exactly

-- Forgets the modules whose text has changed, and all that took something from those as they loaded. The others keep
-- their state.
function host.forget_changed()
  for name in pairs(loaded) do
    if host.loaded_versions[name] ~= host.version(name) then
      loaded[name] = nil
    end
  end
  repeat
    local is_settled = true
    for name, module in pairs(loaded) do
      for _, needed in ipairs(module.needs) do
        if loaded[name] and not loaded[needed] then
          loaded[name] = nil
          is_settled = false
        end
      end
    end
  until is_settled
end
