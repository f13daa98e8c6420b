-- Closes what Lua's own library leaves open, and makes the rest of it the same in every run.
local host = ...
local type, error, select, pairs, rawget = type, error, select, pairs, rawget
local lua_load, lua_xpcall, lua_setmetatable, lua_tostring = load, xpcall, setmetatable, tostring
local lua_collect, lua_close, resume = collectgarbage, coroutine.close, coroutine.resume
local create, format, concat, move = coroutine.create, string.format, table.concat, table.move

dofile = nil
loadfile = nil
string.dump = nil
warn = tarn.log.warning

function load(chunk, name, _, ...)
  return lua_load(chunk, name, "t", ...)
end

function collectgarbage(option)
  if option ~= nil and option ~= "collect" and option ~= "count" and option ~= "step" then
    error('collectgarbage takes "collect", "step" or "count"', 2)
  end
  return lua_collect(option)
end

-- A finalizer cannot be stopped, and after a rewind would run twice.
function setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("scripts cannot use __gc; clean up in on_destroy", 2)
  end
  return lua_setmetatable(object, metatable)
end

-- A handler runs where the error arose, which for a script being stopped is where nothing could stop it again.
function xpcall(action, handler, ...)
  return lua_xpcall(action, function(problem)
    if host.is_stopping() then
      return problem
    end
    return handler(problem)
  end, ...)
end

function coroutine.close(thread)
  thread = thread or coroutine.running()
  if host.was_stopped(thread) then
    return false, "the coroutine ran for too long"
  end
  return lua_close(thread)
end

local function unwrap(thread, succeeded, ...)
  if succeeded then
    return ...
  end
  if coroutine.status(thread) == "dead" then
    coroutine.close(thread)
  end
  error((...), 0)
end

function coroutine.wrap(body)
  local thread = create(body)
  return function(...)
    return unwrap(thread, resume(thread, ...))
  end
end

function tostring(value)
  local kind = type(value)
  if kind == "table" or kind == "function" or kind == "thread" then
    local metatable = host.metatable(value)
    if not metatable or rawget(metatable, "__tostring") == nil then
      return format("%s: 0x%08x", kind, host.address(value))
    end
  end
  return lua_tostring(value)
end

local function is_less(a, b)
  return a < b
end

-- A stable merge sort. Lua's own picks its pivots by the clock.
function table.sort(list, before)
  before = before or is_less
  local count = #list
  local from, to = move(list, 1, count, 1, {}), {}
  local width = 1
  while width < count do
    for first = 1, count, 2 * width do
      local left, right = first, first + width
      local last = right + width - 1
      if last > count then
        last = count
      end
      for place = first, last do
        if right <= last and (left == first + width or before(from[right], from[left])) then
          to[place] = from[right]
          right = right + 1
        else
          to[place] = from[left]
          left = left + 1
        end
      end
    end
    from, to = to, from
    width = 2 * width
  end
  -- Items of a field's list are views of their places, which are about to be overwritten.
  if type(list) == "userdata" then
    for place = 1, count do
      from[place] = host.plain(from[place]) or from[place]
    end
  end
  move(from, 1, count, 1, list)
end

local random, random_integer = tarn.random.number, tarn.random.integer

function math.random(low, high)
  if low == nil then
    return random()
  elseif high ~= nil then
    return random_integer(low, high)
  elseif low == 0 then
    return random_integer(math.mininteger, math.maxinteger)
  end
  return random_integer(1, low)
end

function math.randomseed(seed)
  if seed ~= nil then
    tarn.random.seed(math.floor(seed))
  end
end

function tarn.random.pick(list)
  if #list > 0 then
    return list[random_integer(1, #list)]
  end
end

function tarn.random.shuffle(list)
  for last = #list, 2, -1 do
    local other = random_integer(1, last)
    list[last], list[other] = host.plain(list[other]) or list[other], host.plain(list[last]) or list[last]
  end
end

tarn.type = host.kind
host.api = tarn

local function copy(value, copies)
  local plain = host.plain(value)
  if plain or type(value) ~= "table" then
    return plain or value
  end
  if not copies[value] then
    local result = {}
    copies[value] = result
    for key, item in pairs(value) do
      result[key] = copy(item, copies)
    end
  end
  return copies[value]
end

function tarn.copy(value)
  return copy(value, {})
end

host.copy = tarn.copy

local SHOWN_DEPTH, SHOWN_ITEMS = 3, 50

local function show(value, depth)
  if type(value) == "userdata" then
    value = host.plain(value) or value
  end
  local metatable = type(value) == "table" and host.metatable(value)
  if type(value) ~= "table" or (metatable and rawget(metatable, "__tostring") ~= nil) then
    return depth > 0 and type(value) == "string" and format("%q", value) or tostring(value)
  elseif depth == SHOWN_DEPTH then
    return "{...}"
  end
  local items, named = {}, {}
  for key, item in pairs(value) do
    if #items + #named == SHOWN_ITEMS then
      named[#named + 1] = "~"
      break
    elseif key == #items + 1 then
      items[key] = show(item, depth + 1)
    else
      local name = type(key) == "string" and key or "[" .. show(key, SHOWN_DEPTH) .. "]"
      named[#named + 1] = name .. " = " .. show(item, depth + 1)
    end
  end
  table.sort(named)
  if named[#named] == "~" then
    named[#named] = "..."
  end
  return "{" .. concat(move(named, 1, #named, #items + 1, items), ", ") .. "}"
end

function host.show(...)
  local values = { ... }
  for position = 1, select("#", ...) do
    values[position] = show(values[position], 0)
  end
  return concat(values, "\t")
end

function tarn.clamp(value, low, high)
  return math.min(math.max(value, low), high)
end

function tarn.lerp(from, to, fraction)
  if type(from) == "number" then
    return from + (to - from) * fraction
  end
  return from:lerp(to, fraction)
end

function tarn.move_towards(from, to, step)
  local distance = type(from) == "number" and math.abs(to - from) or from:distance(to)
  return distance <= step and to or from + (to - from) * (step / distance)
end

tarn.zero = tarn.vec3(0, 0, 0)
tarn.one = tarn.vec3(1, 1, 1)
tarn.right = tarn.vec3(1, 0, 0)
tarn.up = tarn.vec3(0, 1, 0)
tarn.forward = tarn.vec3(0, 0, -1)
