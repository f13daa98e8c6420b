-- tarn.field, and the reading of what a script's file returns.
local host = ...

local Field = { __name = "field" }
local OPTIONS = {
  help = "string", min = "number", max = "number", angle = "boolean", hidden = "boolean", was = "string",
}
local MAX_NESTING = 8

local function declare(field, options)
  if options ~= nil and type(options) ~= "table" then
    error("a field's options must be a table, such as {min = 0}", 3)
  end
  for key, value in pairs(options or {}) do
    if not OPTIONS[key] then
      error(('a field has no option "%s"; it has help, min, max, angle, hidden and was'):format(key), 3)
    elseif type(value) ~= OPTIONS[key] and not (key == "was" and type(value) == "table") then
      error(("a field's %s must be a %s"):format(key, OPTIONS[key]), 3)
    end
    field[key] = value
  end
  if not ((field.min or -math.huge) < (field.max or math.huge)) then
    error("a field's min must be less than its max", 3)
  end
  return setmetatable(field, Field)
end

local function is_options(value)
  local key = type(value) == "table" and next(value)
  return key and type(key) == "string" and #key > 1
end

tarn.field = {}

local DEFAULTS = {
  boolean = false, integer = 0, number = 0.0, string = "", vec2 = tarn.vec2(), vec3 = tarn.vec3(), vec4 = tarn.vec4(),
  quat = tarn.quat(), color = tarn.color(1, 1, 1),
}

for name, zero in pairs(DEFAULTS) do
  tarn.field[name] = function(default, options)
    if options == nil and is_options(default) then
      default, options = nil, default
    end
    return (declare({ type = name, default = default == nil and zero or default }, options))
  end
end

for _, name in ipairs({ "enum", "flags" }) do
  tarn.field[name] = function(names, default, options)
    if options == nil and is_options(default) then
      default, options = nil, default
    end
    return (declare({ type = name, options = names or {}, default = default }, options))
  end
end

for name, list in pairs({ curve = "keys", gradient = "stops" }) do
  tarn.field[name] = function(default, options)
    if options == nil and is_options(default) and not default[list] then
      default, options = nil, default
    end
    return (declare({ type = "struct", built_in = name, default = default }, options))
  end
end

function tarn.field.entity(options)
  return (declare({ type = "entity" }, options))
end

function tarn.field.asset(asset_type, default, options)
  if type(asset_type) == "table" then
    asset_type, options = nil, asset_type
  elseif type(default) == "table" then
    default, options = nil, default
  end
  return (declare({ type = "asset", asset_type = asset_type, default = default }, options))
end

function tarn.field.list(item, default, options)
  if options == nil and is_options(default) then
    default, options = nil, default
  end
  return (declare({ type = "list", item = item, default = default }, options))
end

function tarn.field.struct(fields, options)
  return (declare({ type = "struct", fields = fields }, options))
end

local function fail(file, position, message, ...)
  local _, breaks = file.text:sub(1, position):gsub("\n", "")
  error(("%s:%d: " .. message):format(file.path, breaks + 1, ...), 0)
end

local function are_names(list)
  local seen = {}
  for position, name in pairs(type(list) == "table" and list or {}) do
    if math.type(position) ~= "integer" or type(name) ~= "string" or name == "" or seen[name] then
      return false
    end
    seen[name] = true
  end
  return type(list) == "table" and #list > 0
end

-- What a plain value declares.
local function infer(file, value)
  local kind = host.kind(value)
  if getmetatable(value) == Field then
    return value
  elseif kind == "number" then
    local is_integer = math.type(value) == "integer" and not file.all_floats
    return { type = is_integer and "integer" or "number", default = value }
  elseif DEFAULTS[kind:lower()] ~= nil then
    return { type = kind:lower(), default = value }
  elseif kind == "table" and #value > 0 then
    local item = value[1]
    for _, other in ipairs(value) do
      item = math.type(item) and math.type(other) == "float" and other or item
    end
    return { type = "list", item = math.type(item) and item * 0 or item, default = value }
  elseif kind == "table" and next(value) then
    return { type = "struct", fields = value }
  end
end

local describe_fields

local function describe_field(file, name, value, position, depth)
  local declared = infer(file, value)
  local item = declared and declared.type == "list" and infer(file, declared.item)
  if not declared or item == nil then
    fail(file, position, "the type of the field %s cannot be told; declare it with tarn.field, as in "
      .. "tarn.field.list(tarn.field.number())", name)
  elseif item and item.type == "list" then
    fail(file, position, "the field %s is a list of lists; make it a list of structs that each hold a list", name)
  end
  local field = { name = name, list = item and true }
  for key, option in pairs(item or {}) do
    field[key] = key ~= "default" and option or nil
  end
  for key, option in pairs(declared) do
    if not (item and key == "type") then
      field[key] = option
    end
  end
  field.was = type(field.was) == "string" and { field.was } or field.was
  field.line = select(2, file.text:sub(1, position):gsub("\n", "")) + 1
  if (field.options and not are_names(field.options)) or (field.was and not are_names(field.was)) then
    fail(file, position, "the field %s needs a list of different names", name)
  elseif field.type == "struct" and not field.built_in then
    field.fields = describe_fields(file, field.fields, position, depth + 1)
  end
  return field
end

-- A table forgets the order of its keys, so that is taken from the text.
function describe_fields(file, fields, start, depth)
  if type(fields) ~= "table" then
    fail(file, start, "fields must be a table, such as {speed = 1.0}")
  elseif depth > MAX_NESTING then
    fail(file, start, "structs nest more than %d deep", MAX_NESTING)
  end
  local names, positions = {}, {}
  for name in pairs(fields) do
    if type(name) ~= "string" or not name:find("^[%a_][%w_]*$") then
      fail(file, start, 'a field needs a name of letters, digits and _, and "%s" is none', tostring(name))
    elseif name == "entity" and depth == 0 and file.is_component then
      fail(file, start, "a field cannot be named entity, since self.entity is the script's own")
    end
    names[#names + 1] = name
    positions[name] = file.text:find("%f[%w_]" .. name .. "%s*=[^=]", start + 1) or start
  end
  table.sort(names, function(a, b)
    return positions[a] < positions[b] or (positions[a] == positions[b] and a < b)
  end)
  for place, name in ipairs(names) do
    names[place] = describe_field(file, name, fields[name], positions[name], depth)
  end
  return names
end

local function is_script(value, name)
  if type(value) ~= "table" then
    return false
  elseif value.fields ~= nil then
    return true
  end
  for key in pairs(value) do
    if host.callbacks[key] then
      return true
    end
  end
  return next(value) == nil and name:find("^%u") ~= nil
end

-- Nothing for a module.
function host.describe(value, name, path, text, all_floats)
  if not is_script(value, name) then
    return nil
  end
  local file = { path = path, text = text, all_floats = all_floats, is_component = not value.data }
  local start = text:find("%f[%w_]fields%s*=") or 1
  for key, kind in pairs({ help = "string", order = "number", data = "boolean" }) do
    if value[key] ~= nil and type(value[key]) ~= kind then
      fail(file, text:find("%f[%w_]" .. key .. "%s*=") or 1, "a script's %s must be a %s", key, kind)
    end
  end
  for key in pairs(host.callbacks) do
    if value[key] ~= nil and type(value[key]) ~= "function" then
      fail(file, text:find(key, 1, true) or 1, "%s must be a function", key)
    end
  end
  local fields = describe_fields(file, value.fields == nil and {} or value.fields, start, 0)
  local functions = {}
  for key, member in pairs(value) do
    if type(key) == "string" and type(member) == "function" and not host.callbacks[key] then
      functions[#functions + 1] = key
    end
  end
  table.sort(functions)
  return { functions = functions, fields = fields, help = value.help, order = value.order, data = value.data }
end
