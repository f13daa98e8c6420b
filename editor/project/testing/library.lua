-- What a gameplay test sees: `test`, and the parts of the script API that have to be carried over to the game's own Lua
-- state. It lists one file's tests or runs one of them, as the runner says. types.lua describes it.
local host = ...

local STEPS_A_SECOND = 60
local DEFAULT_TIMEOUT = 300
local DEFAULT_WAIT = 10

local function fail(format, ...)
  error(format:format(...), 0)
end

local function show(value)
  return type(value) == "string" and ("%q"):format(value) or host.show(value)
end

test = { null = {}, empty_list = {} }

-- Commands

local function quote(text)
  return '"' .. text:gsub('[%c"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
end

local function to_json(value, depth)
  local kind = tarn.type(value)
  if value == test.null or value == test.empty_list then
    return value == test.null and "null" or "[]"
  elseif kind == "string" or kind == "Entity" then
    return quote(kind == "Entity" and value.id or value)
  elseif kind == "boolean" or math.type(value) == "integer" then
    return tostring(value)
  elseif kind == "number" then
    return ("%.17g"):format(value)
  elseif depth > 32 or kind == "function" or kind == "thread" then
    fail("a command takes only data, not %s", depth > 32 and "a table that holds itself" or "a " .. kind)
  end
  value = host.plain(value) or (kind == "table" and value or { value:unpack() })
  local items, is_list = {}, #value > 0
  for key, item in (is_list and ipairs or pairs)(value) do
    items[#items + 1] = (is_list and "" or quote(tostring(key)) .. ":") .. to_json(item, depth + 1)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

local function call(method, parameters)
  return host.call(method, to_json(parameters or {}, 0))
end

-- Values pass between the two Lua states as source text, so this function runs in both.
local TO_SOURCE = [[function(...)
  local function write(value, depth)
    local kind = tarn.type(value)
    if kind == "Entity" then
      return value:is_alive() and ("tarn.find(%q)"):format(value.id) or "nil"
    elseif kind == "function" or kind == "thread" or depth > 8 then
      return ("%q"):format("<" .. kind .. ">")
    elseif type(value) ~= "table" and type(value) ~= "userdata" then
      return ("%q"):format(value)
    elseif kind ~= type(value) then
      return ("tarn.%s(%s)"):format(kind:lower(), ("%q,"):rep(select("#", value:unpack())):format(value:unpack()):sub(1, -2))
    end
    local items = {}
    for key, item in pairs(getmetatable(value) and tarn.copy(value) or value) do
      local name = write(key, depth + 1)
      items[#items + 1] = name ~= "nil" and "[" .. name .. "]=" .. write(item, depth + 1) or nil
    end
    return "{" .. table.concat(items, ",") .. "}"
  end
  local values = table.pack(...)
  for position = 1, values.n do
    values[position] = write(values[position], 0)
  end
  return table.concat(values, ",")
end]]
local to_source = load("return " .. TO_SOURCE, "=tarn")()

function test.eval(code, ...)
  code = load("return " .. code) and "return " .. code or code
  local line = ("return (%s)((function(...) %s\nend)(%s))"):format(TO_SOURCE, code, to_source(...))
  return load("return " .. call("play.eval", { code = line }).text, "=tarn")()
end

-- What a script has beside its fields lies in the game's state.
local adopted = {}

local function adopt(name, metatable)
  local get_field, set_field = metatable.__index, metatable.__newindex
  function metatable.__index(script, key)
    local is_field, value = pcall(get_field, script, key)
    if is_field then
      return value
    end
    value = test.eval("local entity, name, key = ...; return entity[name][key]", script.entity, name, key)
    return value ~= "<function>" and value or value and function(_, ...)
      return test.eval("local entity, name, key = ...; return entity[name][key](entity[name], select(4, ...))",
        script.entity, name, key, ...)
    end
  end
  function metatable.__newindex(script, key, value)
    if pcall(get_field, script, key) then
      set_field(script, key, value)
    else
      test.eval("local entity, name, key, value = ...; entity[name][key] = value", script.entity, name, key, value)
    end
  end
end

function test.command(method, parameters)
  local result = call(method, parameters)
  for name, metatable in pairs(host.script_metatables()) do
    if not adopted[name] then
      adopted[name] = true
      adopt(name, metatable)
    end
  end
  return result
end

local get_of_entity = host.entity_metatable.__index

local function send(...)
  return test.eval("(...):send(select(2, ...))", ...)
end

function host.entity_metatable.__index(entity, key)
  if key == "send" then
    return send
  end
  return get_of_entity(entity, key)
end

function tarn.emit(...)
  test.eval("tarn.emit(...)", ...)
end

local handlers = {}

function tarn.on(event, handler)
  handlers[#handlers + 1] = handler
  test.eval([[local event, number = ...
    tarn_test_events = tarn_test_events or {}
    tarn.on(event, function(...) table.insert(tarn_test_events, table.pack(number, ...)) end)]], event, #handlers)
end

local function deliver_events()
  for _, event in ipairs(test.eval("local events = tarn_test_events; tarn_test_events = {}; return events") or {}) do
    handlers[event[1]](table.unpack(event, 2, event.n))
  end
end

for _, name in ipairs { "start", "after", "every", "tween" } do
  tarn[name] = function()
    fail("a test has no tasks; call tarn.%s in the game, with test.eval", name)
  end
end

-- Drawing from the game's stream would change the game.
local random_state = 0

function math.randomseed(seed)
  random_state = math.floor(seed or 0)
end

function math.random(low, high)
  random_state = random_state * 6364136223846793005 + 1442695040888963407
  local fraction = (random_state >> 11) / (1 << 53)
  if not low then
    return fraction
  end
  low, high = high and low or 1, high or low
  return low + math.floor(fraction * (high - low + 1))
end

-- Time

local held = {}

local function start(parameters)
  call("runner.stop")
  held, handlers = {}, {}
  parameters.paused = true
  return test.command("play.start", parameters)
end

function test.play(scene, seed)
  start { scene = scene, seed = seed, hash_seldom = true }
end

function test.step(steps)
  steps = steps or 1
  if not math.tointeger(steps) or steps < 0 then
    fail("test.step takes a whole number of frames, not %s", show(steps))
  end
  for _ = 1, steps do
    host.call("play.step", "{}")
    if handlers[1] then
      deliver_events()
    end
  end
end

function test.replay(path, options)
  options = options or {}
  if options.exact == false then
    call("runner.expect_error", { text = ": the replay diverges ", optional = true })
  end
  start { replay = path }
  test.step(options.frames or call("play.timeline", { limit = 1 }).frames)
end

function test.wait(seconds)
  test.step(math.max(1, math.ceil((seconds or 0) * STEPS_A_SECOND - 1e-6)))
end

function test.wait_until(condition, seconds, goal)
  seconds = seconds or DEFAULT_WAIT
  for frame = 0, math.ceil(seconds * STEPS_A_SECOND) do
    test.step(math.min(frame, 1))
    local value = condition()
    if value then
      return value
    end
  end
  fail("waited %g seconds of game time in vain%s", seconds, goal and " for " .. goal or "")
end

tarn.wait = test.wait

function tarn.wait_until(condition)
  test.wait_until(condition)
end

function test.has_quit()
  return call("runner.has_quit")
end

-- Input

function test.hold(name, value)
  value = value or 1
  if held[name] ~= value or name:find("^mouse:") then
    if name:find(":") then
      call("input.control", { control = name, value = value })
    else
      call("input.set", { action = name, value = value })
    end
    held[name] = value
  end
end

function test.release(name)
  for other in pairs(name and { [name] = true } or held) do
    test.hold(other, 0)
  end
end

function test.press(name, steps)
  test.hold(name)
  test.step(steps)
  test.release(name)
  test.step()
end

function test.point(point)
  call("input.pointer", { point = point })
end

function test.type(text)
  call("game_ui.type", { text = text })
  test.step()
end

-- The game's UI

local function visible_elements()
  local visible = {}
  for _, element in ipairs(call("game_ui.tree").elements) do
    visible[#visible + 1] = element.visible and element or nil
  end
  return visible
end

function test.ui(name)
  local found
  for _, element in ipairs(visible_elements()) do
    found = (element.name == name or element.label == name) and element or found
  end
  return found
end

function test.ui_text()
  local lines = {}
  for _, element in ipairs(visible_elements()) do
    lines[#lines + 1] = element.label ~= "" and element.label or nil
  end
  return table.concat(lines, "\n")
end

function test.shows(text)
  return test.ui_text():find(text, 1, true) ~= nil
end

function test.click(target)
  if type(target) == "string" then
    local element = test.ui(target)
      or fail("the UI shows nothing named or labelled %s; it shows %s", show(target), show(test.ui_text()))
    call("game_ui.click", { entity = element.id })
  else
    call("game_ui.click", { [tarn.type(target) == "Entity" and "entity" or "point"] = target })
  end
  test.step(2)
end

-- Checks

local function check(is_right, message, format, ...)
  if not is_right then
    fail("%s" .. format, message and message .. ": " or "", ...)
  end
end

local function are_equal(a, b)
  a, b = host.plain(a) or a, host.plain(b) or b
  if type(a) ~= "table" or type(b) ~= "table" or a == b then
    return a == b
  end
  for key, item in pairs(a) do
    if not are_equal(item, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

function test.equal(actual, expected, message)
  check(are_equal(actual, expected), message, "expected %s, but got %s", show(expected), show(actual))
end

local function parts_of(value)
  return type(value) == "table" and value or type(value) == "userdata" and { value:unpack() } or { value }
end

function test.near(actual, expected, tolerance, message)
  tolerance = tolerance or 0.001
  local parts, goals = parts_of(actual), parts_of(expected)
  local is_near = #parts == #goals and #goals > 0
  for position, goal in ipairs(goals) do
    is_near = is_near and math.abs(parts[position] - goal) <= tolerance
  end
  check(is_near, message, "expected %s within %g, but got %s", show(expected), tolerance, show(actual))
end

function test.find(name)
  return tarn.find(name) or fail("there is no entity %s in %s", show(name), tarn.scene.current() or "the scene")
end

local job = call("runner.job")

function test.logged(text)
  for _, entry in ipairs(call("log.read", { since = job.log }).entries) do
    if entry.message:find(text, 1, true) then
      return entry.message
    end
  end
end

function test.expect_error(text)
  call("runner.expect_error", { text = text })
end

function test.screenshot(name, options)
  local picture = tarn.copy(options or {})
  local comparison = { name = name, tolerance = picture.tolerance, threshold = picture.threshold }
  picture.tolerance, picture.threshold = nil, nil
  picture.width = picture.width or not picture.height and 320 or nil
  picture.path = call("runner.picture_path", comparison)
  call("render.screenshot", picture)
  call("runner.compare", comparison)
end

-- Files

local function run_file(path, text)
  return assert(load(text, "@" .. path))()
end

local require_script, helpers = require, {}

function require(name)
  local path = "tests/" .. tostring(name):gsub("%.", "/") .. ".lua"
  if helpers[path] == nil then
    local is_helper, file = pcall(call, "text.read", { path = path })
    helpers[path] = is_helper and (run_file(path, file.text) or true)
  end
  return helpers[path] or require_script(name)
end

local declared, has_begun = {}, false
local OPTIONS = { scene = true, seed = true, timeout = true }

setmetatable(test, {
  __call = function(_, name, options, body)
    options, body = body and options or {}, body or options
    if has_begun or type(name) ~= "string" or type(options) ~= "table" or type(body) ~= "function" then
      fail('a test is declared at the top of its file, as test("name", function() ... end)')
    end
    for key in pairs(options) do
      check(OPTIONS[key], nil, "a test's options are scene, seed and timeout, not %s", show(key))
    end
    check(not declared[name], nil, "two tests are named %s", show(name))
    declared[name] = { options = options, body = body }
    call("runner.declare", { name = name })
  end,
})

host.limit_time(DEFAULT_TIMEOUT)
run_file(job.file, call("text.read", { path = job.file }).text)
has_begun = true
if job.name then
  local chosen = declared[job.name] or fail("the file does not declare the same tests each time")
  host.limit_time(chosen.options.timeout or DEFAULT_TIMEOUT)
  test.play(chosen.options.scene, chosen.options.seed)
  chosen.body()
end
