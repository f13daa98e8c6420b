// Makes a game through `tarn mcp --core` alone, from an empty project. Arguments: the official client's folder, the
// program and the project.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [packages, tarn, project] = process.argv.slice(2);
const require = createRequire(`${packages}/`);
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const client = new Client({ name: "newcomer", version: "1" });
await client.connect(new StdioClientTransport({ command: tarn, args: ["mcp", project, "--core"], env: process.env }));
const listed = (await client.listTools()).tools.map(({ name }) => name);
assert.equal(listed.length, 40);
for (const [mentioned] of client.getInstructions().matchAll(/\b(entity|scene|schema|play|project|text|input)_\w+/g)) {
  assert(listed.includes(mentioned), mentioned);
}

async function call(name, parameters = {}) {
  assert(listed.includes(name), name);
  const result = await client.callTool({ name, arguments: parameters });
  const said = result.content.map(({ text }) => text ?? "").join("\n");
  assert(!result.isError, said);
  return { ...result.structuredContent, said, images: result.content.filter(({ type }) => type === "image") };
}

// Learn.
for (const [page] of client.getInstructions().matchAll(/[\w-]+\.md/g)) {
  assert.match((await call("manual_read", { page })).said, /^# /);
}
assert((await call("schema_component")).presets.includes("character"));
assert.match((await call("schema_command", { search: "renames an entity" })).commands[0], /^entity\.rename: /);

// Build.
const create = (name, preset, components, parent) => call("entity_create", { name, preset, components, parent });
await create("Camera", "camera", { Transform: { position: [0, 9, 9] } });
await call("transform_look_at", { entities: ["/Camera"], point: [0, 0, 0] });
await create("Sun", "directional_light");
await create("Sky", "sky_light");
await create("Floor", "static_box", { Transform: { position: [0, -0.5, 0], scale: [14, 1, 14] }, Primitive: { color: "#406040" } });
assert.match((await create("Text", "ui_text")).notice, /GuiCanvas/);
await create("Hud", "ui_hud");
await call("entity_reparent", { entities: ["/Text"], parent: "/Hud" });
await call("command_run", { method: "entity.rename", params: { entity: "/Hud/Text", name: "Score" } });
await call("component_set", { entities: ["/Hud/Score"], type: "GuiElement", fields: { anchor: [0, 0], offset: [24, 24] } });

const player = `return {
  fields = { speed = 5.0, left = 0 },
  on_start = function(self)
    self:count(#tarn.query("Coin"))
    print(self.left .. " coins to find")
  end,
  on_fixed_update = function(self)
    local move = tarn.input.vector("move_x", "move_y") * self.speed
    self.entity.CharacterController.walk_velocity = { move.x, 0, -move.y }
  end,
  count = function(self, left)
    self.left = left
    tarn.find("Score").GuiText.text = left == 0 and "You win" or left .. " left"
  end,
}`;
const coin = `return {
  on_trigger_enter = function(self, other)
    if other.Player then
      other.Player:count(other.Player.left - 1)
      self.entity:destroy()
    end
  end,
}`;
assert.match((await call("text_write", { path: "scripts/Player.lua", text: player.slice(0, -1) })).said, /Logged error: scripts\/Player.lua:15/);
const coinLook = { Coin: {}, Collider: { shape: "sphere", trigger: true }, Primitive: { color: "#ffcc00" }, Transform: { position: [3, 0.6, 0] } };
await call("edit_batch", {
  commands: [
    { method: "text.write", params: { path: "scripts/Player.lua", text: player } },
    { method: "text.write", params: { path: "scripts/Coin.lua", text: coin } },
    { method: "entity.create", params: { name: "Player", preset: "character", components: { Player: {}, Transform: { position: [0, 1, 0] } } } },
    { method: "entity.create", params: { name: "Coin", preset: "sphere", components: coinLook } },
    { method: "prefab.create", params: { entity: "$3.id", path: "assets/coin.prefab.json" } },
  ],
});
for (const position of [[-4, 0.6, 3], [0, 0.6, -5]]) {
  await call("prefab_instantiate", { asset: "assets/coin.prefab.json", components: { Transform: { position } } });
}

// Play, and look.
const width = Number(process.env.PICTURE_WIDTH ?? 64);
await call("play_start", { paused: true });
await call("input_set", { action: "move_x", value: 1 });
await call("play_step", { steps: 45 });
assert.equal((await call("play_eval", { code: "tarn.find('Player').Player" })).text, "{left = 2, speed = 5.0}");
assert.equal((await call("game_ui_tree")).elements.at(-1).label, "2 left");
assert.equal((await call("play_eval", { code: "tarn.find('Camera').forward:distance(-tarn.find('Camera').position:normalized()) < 1e-5" })).text, "true");
assert.equal((await call("render_screenshot", { width })).images.length, 1);
await call("play_stop");

// Test.
const bot = `test("a bot wins", function()
  local player = test.find("Player")
  test.wait_until(function()
    local coin = tarn.query("Coin")[1]
    local way = coin and (coin.position - player.position):with { y = 0 }:normalized() or tarn.zero
    test.hold("move_x", way.x)
    test.hold("move_y", -way.z)
    return test.shows("You win")
  end)
end)`;
await call("text_write", { path: "tests/win.lua", text: bot });
assert(!(await call("asset_list")).assets.some(({ path }) => path.startsWith("tests/")));
assert.match((await call("project_test")).notice, /scene\.save/);
await call("scene_save");
const { passed, failed, said } = await call("project_test");
assert.deepEqual([passed, failed], [1, 0], said);

// Export.
await call("project_set", { fields: { name: "Coins" } });
assert.match((await call("project_build", { out: "build" })).program, /build\/Coins$/);
assert.deepEqual((await call("log_read", { severity: "warning" })).entries.map(({ file }) => file), ["scripts/Player.lua"]);
await client.close();
