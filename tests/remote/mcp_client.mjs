// Drives `tarn mcp` with the official client. Arguments: the client's folder, the program, a project, and a revision to
// pin, or "" to begin with initialize. Ends with an error at the first thing that is wrong.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const [packages, tarn, project, revision] = process.argv.slice(2);
const require = createRequire(`${packages}/`);
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const client = new Client({ name: "test", version: "1" }, revision ? { versionNegotiation: { mode: { pin: revision } } } : {});
await client.connect(new StdioClientTransport({ command: tarn, args: ["mcp", project], env: process.env }));
const call = (name, parameters = {}) => client.callTool({ name, arguments: parameters });

const { tools } = await client.listTools();
const tool = (name) => tools.find((candidate) => candidate.name === name);
assert(tools.every(({ name, description }) => /^[a-z0-9_]{1,64}$/.test(name) && description));
assert.deepEqual(tool("entity_rename").inputSchema.required, ["entity", "name"]);
assert(tool("entity_get").annotations.readOnlyHint && !tool("entity_get").annotations.destructiveHint);
assert(tool("scene_open").annotations.destructiveHint);

assert(JSON.stringify(tools).length < 600 * tools.length);

const creations = Array.from({ length: 120 }, () => ({ method: "entity.create", params: { name: revision || "Old" } }));
assert(!(await call("edit_batch", { commands: creations })).isError);
const first = (await call("entity_find", { name: revision || "Old" })).structuredContent;
const second = (await call("entity_find", { name: revision || "Old", cursor: first.next })).structuredContent;
assert.deepEqual([first.entities.length, second.entities.length, second.next], [100, 20, null]);

const failed = await call("entity_create", { name: "A", preset: "bax" });
assert(failed.isError);
assert.match(failed.content[0].text, /did you mean "box"/);
await assert.rejects(call("entity_creat"), /entity_create/);

const picture = (await call("render_screenshot", { width: 32, height: 18 })).content.find(({ type }) => type === "image");
const png = Buffer.from(picture.data, "base64");
assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.toString("latin1", png.length - 8, png.length - 4)], ["PNG", 32, "IEND"]);

const { resources } = await client.listResources();
const page = await client.readResource({ uri: resources.find(({ name }) => name === "commands.md").uri });
assert.match(page.contents[0].text, /^# Commands/);
await client.close();
