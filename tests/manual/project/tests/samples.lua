-- What the manual's samples must do. A test of a whole file has its path for a name.
local LEVEL = { scene = "scenes/level.scene.json" }

local function make(components, position)
  local entity = tarn.create("Subject", components)
  entity.position = position or { 0, 0, 30 }
  return entity
end

local function fragment(name, subject)
  local entity = make { Fragment = { name = name, subject = subject } }
  test.step()
  return entity.Fragment
end

local function knight()
  local entity = tarn.spawn("assets/knight.glb")
  entity:add("Animator", { controller = "assets/knight.animator.json" })
  return entity
end

local function control(canvas, name, components)
  return tarn.create(name, components, make(canvas))
end

test("scripts/Door.lua", function()
  local key = make { Collider = {}, RigidBody = { gravity_scale = 0 } }
  local door = make { Collider = { trigger = true }, Door = { key = key } }
  local opened
  tarn.on("door_opened", function(entity) opened = entity end)
  test.wait(2)
  test.equal({ opened, door.position.y }, { door, 3 })
end)

test("entities and components in Lua", function()
  local hurt, shielded = make { Health = {} }, make { Health = {}, Shield = {} }
  local gunner = make({ Gunner = {}, PointLight = {} }, { 0, 2, 0 })
  gunner.Gunner:act(1)
  test.near(gunner.position, { 0, 0, -1 })
  test.equal({ gunner.RigidBody.mass, tarn.query("Shot")[1].Shot.damage }, { 2, 3 })
  test.equal({ hurt.Health.points, shielded.Health.points }, { 4, 5 })
end)

test("scripts/Weapon.lua", function()
  test.command("asset.create_data", { path = "assets/sword.data.json", type = "Weapon" })
  test.equal(tarn.data("assets/sword.data.json").damage, 10)
end)

if require("lib.options").typescript then
  test("scripts/Timer.ts", function()
    local door = make {}
    make { Timer = { limit = 0.5, door = door } }
    test.wait(1.5)
    test.near(door.position.y, 1, 0.05)
  end)
end

test("code/bob.c", function()
  local ball = make { Bob = { height = 2 } }
  test.wait(math.pi / 4)
  test.near(ball.position.y, 2, 0.01)
end)

test("scripts/Fighter.lua and assets/knight.animator.json", function()
  local fighter = knight():add("Fighter")
  test.wait(2)
  test.equal(fighter.hits, 1)
end)

test("animators in C", function()
  local subject = knight()
  local piece = fragment("animator", subject)
  test.wait_until(function() return piece.result == 1 end)
  test.equal(tarn.animation.get(subject, "speed"), 3.5)
end)

test("scripts/Menu.lua", function()
  local button = control({ GuiCanvas = {}, Menu = {} }, "Resume", { GuiButton = { text = "Resume" } })
  tarn.create("Volume", { GuiElement = { offset = { 0, 99 } }, GuiSlider = {} }, button.parent)
  tarn.time.set_paused(true)
  test.step()
  test.click("Volume")
  test.near(tarn.audio.bus_volume("music"), 0.5, 0.05)
  test.click(button)
  assert(not tarn.time.is_paused() and not button.active)
end)

test("scripts/Shop.lua", function()
  local calls = { calls = { { ["function"] = "buy" } } }
  local button = control({ GuiCanvas = {}, Shop = {} }, "Buy", { GuiButton = { text = "Buy" }, GuiCalls = calls })
  test.click(button)
  test.equal(button.parent.Shop.coins, 9)
end)

test("UI in C", function()
  local calls = { calls = { { on = "change", ["function"] = "slow_down" } } }
  local slider = control({ GuiCanvas = {} }, "Pace", { GuiSlider = {}, GuiCalls = calls })
  test.click(slider)
  test.near(tarn.time.scale(), 0.5, 0.05)
  test.click(tarn.create("Play", { GuiElement = { offset = { 0, 99 } }, GuiButton = { text = "Play" } }, slider.parent))
  test.step()
  test.equal(tarn.scene.current(), LEVEL.scene)
end)

test("the input map", function()
  test.hold("key:q")
  test.hold("gamepad:right_trigger")
  test.step()
  test.equal({ tarn.input.value("lean"), tarn.input.down("fire") }, { -1, true })
end)

test("actions in C", function()
  local hero = make { CharacterController = {} }
  test.hold("key:w")
  test.hold("key:space")
  test.equal(fragment("actions", hero).result, 1)
  test.step()
  assert(hero.velocity.y > 4)
end)

test("a character in C", function()
  local hero = make({ CharacterController = {} }, { 0, 0.9, 30 })
  fragment("character", hero)
  test.wait_until(function() return hero.position.y > 1.5 end)
  test.near(hero.velocity.x, 4)
end)

test("contacts in C", function()
  local coin = make { Coin = {}, Collider = { trigger = true } }
  make { Collider = {}, RigidBody = {} }
  test.wait_until(function() return not coin:is_alive() end)
end)

test("assets, sounds, properties and saves in C", function()
  test.equal(fragment("acquire").result, 1)
  test.equal(fragment("voices").result, 1)
  test.equal(fragment("property", tarn.spawn("assets/knight.glb"):find("Body")).result, 40)
  fragment("saves")
  test.equal(tarn.save.read("autosave"), { level = 3, gold = 120 })
end)

-- A game cannot read particles, so this shows only that no error is logged.
test("assets/hit.particles.json", function()
  test.equal(fragment("particles", make { ParticleEmitter = { effect = "assets/hit.particles.json" } }).result, 1)
end)

test("assets/brick.material.json, assets/lava.material.json and assets/lava.glsl", function()
  test.near(test.command("asset.info", { asset = "assets/brick.material.json" }).fields.roughness, 0.8)
  local lava = test.command("asset.info", { asset = "assets/lava.material.json" }).fields.parameters
  test.near({ lava.speed, lava.strength }, { 0.3, 4 })
end)

test("pieces of a scene", LEVEL, function()
  test.wait(3)
  test.near(test.find("Crate").position.y, 1, 0.05)
  assert(test.find("Left Post") and not tarn.find("Bar") and not test.find("Gate").Spin)
  test.equal(test.find("Rules").PhysicsSettings.layer_rules[1].layer, "projectile")
  test.equal(test.find("Art").Sprite.texture, "assets/crate.png")
end)

test("scenes/porch.scene.json", { scene = "scenes/porch.scene.json" }, function()
  test.equal(test.find("/Porch/Lantern").position.y, 2.5)
end)

test("scripts/Crumble.lua and assets/yard.tiles.json", function()
  local map = make({ TileMap = { map = "assets/yard.tiles.json" } }, tarn.zero)
  make({ Crumble = { map = map } }, { 3, 0, 3 })
  test.equal(tarn.tiles.get(map, { 1, 0, 1 }), "floor")
  test.step(2)
  test.equal(tarn.tiles.get(map, { 1, 0, 1 }), nil)
  test.equal({ tarn.tiles.get(map, { 3, 0, 1 }) }, { "wall", 1 })
end)

test("scripts/Pulse.lua", function()
  local orb = make { Primitive = {}, Pulse = {} }
  test.step(30)
  assert(math.abs(orb.scale.x - 1.5) < 0.05)
end)

test("scripts/Explorer.lua", function()
  make { Explorer = {} }
  test.step(2)
  assert(test.logged(" steps to the first key") and #tarn.query("PathBlocker") > 0)
end)
