---@meta
-- The API of gameplay tests. Written by Tarn, and replaced whenever it changes.

---@class TestOptions
---@field scene? Asset # To play in place of the start scene.
---@field seed? integer # Of the game's random numbers; 0 by default.
---@field timeout? number # Seconds of real time after which the test fails; 300 by default.

---@class ScreenshotOptions
---@field width? integer # 320 by default.
---@field height? integer
---@field camera? Entity|string # To look through in place of the active one.
---@field frame? Entity|string # To fit in view.
---@field threshold? number # A pixel differs if a channel does by more than this, from 0 to 1; 0.1 by default.
---@field tolerance? number # The share of the pixels that may differ; 0.005 by default.

---@class UiElement
---@field id string
---@field name string
---@field kind string
---@field label string
---@field value any # Of a toggle, slider, progress bar or text input.
---@field rect number[] # x, y, width and height in pixels.
---@field enabled boolean
---@field focused boolean

--- Declares a test. Its body starts with a new game, paused at step 0.
---@class Test
---@field null table # JSON's null, in a command's parameters.
---@field empty_list table # JSON's [], since {} is an empty object.
---@overload fun(name: string, body: fun())
---@overload fun(name: string, options: TestOptions, body: fun())
test = {}

--- Starts the game again. Saves and settings stay; entities must be found again.
---@param scene? Asset
---@param seed? integer
function test.play(scene, seed) end

--- Starts the game from a recording, and plays all of it or some frames. Unless `exact` is false, it fails where the game
--- leaves the recorded run.
---@param path string
---@param options? { frames?: integer, exact?: boolean }
function test.replay(path, options) end

--- Runs frames of 1/60 s.
---@param steps? integer # By default 1
function test.step(steps) end

--- Runs frames for that long.
---@param seconds number
function test.wait(seconds) end

--- Asks the function before each frame until it returns a true value, and returns that. Fails after the time limit.
---@generic T
---@param condition fun(): T?
---@param seconds? number # Of game time; by default 10
---@param goal? string # What it waits for, for the failure
---@return T
function test.wait_until(condition, seconds, goal) end

--- Whether the game has called tarn.quit.
---@return boolean
function test.has_quit() end

--- Holds an action, or a control such as "key:w" or "gamepad:left_x", from the next frame on.
---@param name string
---@param value? number # By default 1
function test.hold(name, value) end

--- Lets go of one action or control, or of all.
---@param name? string
function test.release(name) end

--- Holds it for some frames, lets go, and runs one more.
---@param name string
---@param steps? integer # By default 1
function test.press(name, steps) end

--- Puts the pointer at a point in pixels, from the next frame on.
---@param point Vec2|table
function test.point(point) end

--- Clicks an element of the UI, given as an entity, a name or a label, or a point. Runs two frames.
---@param target Entity|string|Vec2|table
function test.click(target) end

--- Types text, and runs a frame.
---@param text string
function test.type(text) end

--- The topmost visible element of the UI that has this name or label.
---@param name string
---@return UiElement?
function test.ui(name) end

--- The labels of all visible elements, a line each.
---@return string
function test.ui_text() end

--- Whether a visible label holds this text.
---@param text string
---@return boolean
function test.shows(text) end

--- As tarn.find, but fails if there is none.
---@param name string
---@return Entity
function test.find(name) end

--- Fails unless the two are equal. Tables are compared by what they hold.
---@param actual any
---@param expected any
---@param message? string
function test.equal(actual, expected, message) end

--- Fails unless a number, or each part of a vector, is within the tolerance.
---@param actual number|Vec2|Vec3|Vec4|Quat|Color
---@param expected number|Vec2|Vec3|Vec4|Quat|Color|table
---@param tolerance? number # By default 0.001
---@param message? string
function test.near(actual, expected, tolerance, message) end

--- The first entry that this test's game has logged with this text in it.
---@param text string
---@return string?
function test.logged(text) end

--- From now on errors that hold this text do not fail the test. It fails if none comes.
---@param text string
function test.expect_error(text) end

--- Compares what the player sees with tests/screenshots/NAME.png. The test goes on, and fails at its end.
---@param name string # Letters, digits, _ and -
---@param options? ScreenshotOptions
function test.screenshot(name, options) end

--- Runs an editor command, and returns its result. Entities and vectors may be among the parameters.
---@param method string
---@param parameters? table
---@return table
function test.command(method, parameters) end

--- Runs Lua in the game's own state, with the other arguments as `...`, and returns copies of its values.
---@param code string
---@param ... any
---@return any ...
function test.eval(code, ...) end
