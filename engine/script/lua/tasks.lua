-- Waits, timers, tweens and events. All belong to the script that made them, and end with it.
local host = ...
local yield, run, is_current = coroutine.yield, host.run, host.is_current

-- Frame times are floats, whose sum can fall just short of a round number.
local SLACK = 1e-5

-- Each has the coroutines that wait on it, as a binary heap.
local clocks = { game = { now = 0.0 }, real = { now = 0.0 } }
local count_of_waits = 0
local due = { first = 1, last = 0 }
local tasks = setmetatable({}, { __mode = "k" })
local subscriptions = {}
host.state = { clocks, due, subscriptions }

local function is_sooner(a, b)
  return a.time < b.time or (a.time == b.time and a.number < b.number)
end

local function push(heap, wait)
  local place = #heap + 1
  while place > 1 and is_sooner(wait, heap[place // 2]) do
    heap[place] = heap[place // 2]
    place = place // 2
  end
  heap[place] = wait
end

local function pop(heap)
  local count = #heap
  local soonest, moved = heap[1], heap[count]
  heap[count] = nil
  local place = 1
  while 2 * place < count do
    local child = 2 * place
    if child + 1 < count and is_sooner(heap[child + 1], heap[child]) then
      child = child + 1
    end
    if not is_sooner(heap[child], moved) then
      break
    end
    heap[place] = heap[child]
    place = child
  end
  if count > 1 then
    heap[place] = moved
  end
  return soonest
end

local function collect_due(clock, delta)
  clock.now = clock.now + delta
  while delta > 0 and clock[1] and clock[1].time <= clock.now + SLACK do
    due.last = due.last + 1
    due[due.last] = pop(clock)
  end
end

function host.advance(delta, real_delta)
  due.first, due.last = 1, 0
  collect_due(clocks.game, delta)
  collect_due(clocks.real, real_delta)
end

function host.next_due()
  while due.first <= due.last do
    local wait = due[due.first]
    due[due.first] = nil
    due.first = due.first + 1
    local task = tasks[wait.thread]
    if not (task and task.ended) and is_current(wait.owner) then
      return wait.owner, wait.thread
    end
  end
end

local function wait_for(clock, time)
  local thread = host.task()
  if not thread then
    error("only a callback or a task can wait, and not from within a coroutine of its own", 3)
  end
  local start = clock.now
  count_of_waits = count_of_waits + 1
  push(clock, { time = time, number = count_of_waits, thread = thread, owner = host.owner() })
  yield(thread)
  return clock.now - start
end

local function check(is_right, message)
  if not is_right then
    error(message, 3)
  elseif not host.has_world() then
    error("there is no game yet while a file loads; call this from on_start or later", 3)
  end
end

local function is_duration(seconds)
  return type(seconds) == "number" and seconds >= 0
end

local function clock_of(options)
  return options and options.real_time and clocks.real or clocks.game
end

function tarn.wait(seconds, options)
  check(seconds == nil or is_duration(seconds), "tarn.wait takes a number of seconds, 0 or more")
  local clock = clock_of(options)
  return (wait_for(clock, clock.now + (seconds or 0)))
end

function tarn.wait_until(condition, options)
  check(type(condition) == "function", "tarn.wait_until takes a function")
  local clock = clock_of(options)
  while not condition() do
    wait_for(clock, clock.now)
  end
end

local Task = { __name = "Task" }
Task.__index = Task

function Task:cancel()
  self.ended = true
end

function Task:is_running()
  return not self.ended and is_current(self.owner) and not (self.thread and coroutine.status(self.thread) == "dead")
end

function Task:wait()
  while self:is_running() do
    wait_for(clocks.real, clocks.real.now)
  end
end

local function perform(task, body, ...)
  local thread = coroutine.running()
  task.thread = thread
  tasks[thread] = task
  body(...)
  tasks[thread] = nil
  task.thread = nil
  task.ended = true
end

local function start(task, body, ...)
  task.owner = host.owner()
  run(task.owner, perform, setmetatable(task, Task), body, ...)
  return task
end

function tarn.start(body, ...)
  check(type(body) == "function", "tarn.start takes a function")
  return start({}, body, ...)
end

function tarn.after(seconds, action, options)
  check(is_duration(seconds) and type(action) == "function", "tarn.after takes seconds, 0 or more, and a function")
  local clock = clock_of(options)
  return start({}, function()
    wait_for(clock, clock.now + seconds)
    action()
  end)
end

function tarn.every(seconds, action, options)
  check(is_duration(seconds) and type(action) == "function", "tarn.every takes seconds, 0 or more, and a function")
  local clock, task = clock_of(options), {}
  return start(task, function()
    local time = clock.now
    while not task.ended do
      -- It keeps its beat, but does not make up for beats that it has missed.
      time = math.max(time + seconds, clock.now)
      wait_for(clock, time)
      action(task)
    end
  end)
end

local function bounce_out(t)
  if t < 1 / 2.75 then
    return 7.5625 * t * t
  end
  local middle = t < 2 / 2.75 and 1.5 or t < 2.5 / 2.75 and 2.25 or 2.625
  local floor = t < 2 / 2.75 and 0.75 or t < 2.5 / 2.75 and 0.9375 or 0.984375
  t = t - middle / 2.75
  return 7.5625 * t * t + floor
end

local EASES = { linear = function(t) return t end }
local CURVES = {
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  back = function(t) return t * t * (2.70158 * t - 1.70158) end,
  elastic = function(t) return t * t * t * t * math.sin(t * 4.5 * math.pi) end,
  bounce = function(t) return 1 - bounce_out(1 - t) end,
}
for name, curve in pairs(CURVES) do
  EASES[name .. "_in"] = curve
  EASES[name .. "_out"] = function(t) return 1 - curve(1 - t) end
  EASES[name .. "_in_out"] = function(t) return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2 end
end

local function is_gone(target)
  local entity = host.kind(target) == "Entity" and target or type(target) == "table" and rawget(target, "entity")
  return host.kind(entity) == "Entity" and not entity:is_alive()
end

function tarn.tween(target, goals, seconds, options)
  check(target and type(goals) == "table" and is_duration(seconds), "tarn.tween takes a target, a table and seconds")
  local ease = options and options.ease or "linear"
  ease = EASES[ease]
  check(ease, "an ease is linear, or quad, cubic, sine, back, elastic or bounce with _in, _out or _in_out")
  local clock, tracks = clock_of(options), {}
  for key, goal in pairs(goals) do
    local from = target[key]
    check(type(from) == "number" or type(from) == "userdata", tostring(key) .. " is no number, vector or colour")
    goal = type(goal) == "table" and from:with(goal) or goal
    goal = type(goal) == "string" and host.kind(from) == "Color" and tarn.hex(goal) or goal
    check(host.kind(goal) == host.kind(from), ("the goal of %s must be a %s"):format(key, host.kind(from)))
    tracks[#tracks + 1] = { key = key, from = from, goal = goal, is_whole = host.is_integer_field(target, key) }
  end
  return start({}, function()
    local began = clock.now
    repeat
      wait_for(clock, clock.now)
      if is_gone(target) then
        return
      end
      local is_done = clock.now - began + SLACK >= seconds
      for _, track in ipairs(tracks) do
        local value = is_done and track.goal or tarn.lerp(track.from, track.goal, ease((clock.now - began) / seconds))
        target[track.key] = track.is_whole and math.floor(value + 0.5) or value
      end
    until is_done
  end)
end

local function drop_ended(name)
  local kept = {}
  for _, subscription in ipairs(subscriptions[name]) do
    kept[#kept + 1] = subscription:is_running() and subscription or nil
  end
  kept.tidy_at = 2 * #kept + 16
  subscriptions[name] = kept
end

function tarn.on(name, handler)
  check(type(name) == "string" and type(handler) == "function", "tarn.on takes the name of an event and a function")
  local subscription = setmetatable({ handler = handler, owner = host.owner() }, Task)
  local list = subscriptions[name] or { tidy_at = 16 }
  subscriptions[name] = list
  list[#list + 1] = subscription
  if #list > list.tidy_at then
    drop_ended(name)
  end
  return subscription
end

function tarn.emit(name, ...)
  check(type(name) == "string", "tarn.emit takes the name of an event")
  local list, has_ended = subscriptions[name] or {}, false
  for place = 1, #list do
    local subscription = list[place]
    if subscription:is_running() then
      run(subscription.owner, subscription.handler, ...)
    else
      has_ended = true
    end
  end
  if has_ended then
    drop_ended(name)
  end
end
