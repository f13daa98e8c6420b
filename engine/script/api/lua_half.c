// The parts of the API that are written in Lua, in lua/.
#include "script/binding.h"

#define IN_LUA(identifier, text, description) TARN_SCRIPT_ENTRY(identifier, .signature = text, .help = description)
#define CONSTANT(identifier, text, description)                                                                        \
    TARN_SCRIPT_ENTRY(identifier, .kind = TARN_ENTRY_PROPERTY, .signature = text, .help = description)

IN_LUA(wait, "tarn.wait(seconds?: number, options?: TimerOptions): number",
       "Suspends the callback or task for that long, or until the next frame. Returns the time that passed.");
IN_LUA(wait_until, "tarn.wait_until(condition: function, options?: TimerOptions)",
       "Suspends the callback or task until the function, asked each frame, returns true.");
IN_LUA(start, "tarn.start(body: function, ...: any): Task", "Runs a function now, as a task that can wait on its own.");
IN_LUA(after, "tarn.after(seconds: number, action: function, options?: TimerOptions): Task",
       "Calls a function once, later.");
IN_LUA(every, "tarn.every(seconds: number, action: function, options?: TimerOptions): Task",
       "Calls a function again and again, at most once a frame, with the task.");
IN_LUA(tween, "tarn.tween(target: any, goals: table, seconds: number, options?: TweenOptions): Task",
       "Moves numbers, vectors, rotations and colours of an entity, a component or a table to their goals.");
IN_LUA(on, "tarn.on(event: string, handler: function): Task",
       "Calls the handler with the values of each tarn.emit of that name.");
IN_LUA(emit, "tarn.emit(event: string, ...: any)", "Calls the event's handlers now, oldest first.");
IN_LUA(cancel, "Task:cancel()", "Ends it for good.");
IN_LUA(is_running, "Task:is_running(): boolean", "False once it has finished, failed or been cancelled.");
IN_LUA(wait_for_task, "Task:wait()", "Suspends the caller until it has ended.");

IN_LUA(pick, "tarn.random.pick(list: table): any", "One of its items.");
IN_LUA(shuffle, "tarn.random.shuffle(list: table)", "Puts its items in a random order.");
IN_LUA(type, "tarn.type(value: any): string", "As Lua's type, but Vec2, Vec3, Vec4, Quat, Color or Entity for those.");
IN_LUA(copy, "tarn.copy(value: any): any",
       "A deep copy, as plain tables, of a table, a component, or a list or struct field.");
IN_LUA(clamp, "tarn.clamp(value: number, low: number, high: number): number", "The nearest number within the range.");
IN_LUA(lerp, "tarn.lerp(from: any, to: any, fraction: number): any",
       "Between two numbers, vectors, rotations or colours.");
IN_LUA(move_towards, "tarn.move_towards(from: any, to: any, step: number): any",
       "A number or vector that is at most one step nearer to its goal.");

CONSTANT(zero, "tarn.zero: Vec3", "(0, 0, 0)");
CONSTANT(one, "tarn.one: Vec3", "(1, 1, 1)");
CONSTANT(right, "tarn.right: Vec3", "(1, 0, 0)");
CONSTANT(up, "tarn.up: Vec3", "(0, 1, 0)");
CONSTANT(forward, "tarn.forward: Vec3", "(0, 0, -1)");

// To a code editor, a field is the value that `self` has for it.
IN_LUA(boolean_field, "tarn.field.boolean(initial?: boolean, options?: FieldOptions): boolean", "Declares a field.");
IN_LUA(integer_field, "tarn.field.integer(initial?: integer, options?: FieldOptions): integer",
       "Declares a field of whole numbers.");
IN_LUA(number_field, "tarn.field.number(initial?: number, options?: FieldOptions): number", "Declares a field.");
IN_LUA(string_field, "tarn.field.string(initial?: string, options?: FieldOptions): string", "Declares a field.");
IN_LUA(vec2_field, "tarn.field.vec2(initial?: Vec2, options?: FieldOptions): Vec2", "Declares a field.");
IN_LUA(vec3_field, "tarn.field.vec3(initial?: Vec3, options?: FieldOptions): Vec3", "Declares a field.");
IN_LUA(vec4_field, "tarn.field.vec4(initial?: Vec4, options?: FieldOptions): Vec4", "Declares a field.");
IN_LUA(quat_field, "tarn.field.quat(initial?: Quat, options?: FieldOptions): Quat", "Declares a rotation.");
IN_LUA(color_field, "tarn.field.color(initial?: Color, options?: FieldOptions): Color", "Declares a colour.");
IN_LUA(curve_field, "tarn.field.curve(initial?: Curve, options?: FieldOptions): Curve",
       "Declares a curve, for tarn.curve_at. Its min and max bound the times of its keys.");
IN_LUA(gradient_field, "tarn.field.gradient(initial?: Gradient, options?: FieldOptions): Gradient",
       "Declares a gradient, for tarn.gradient_at.");
IN_LUA(enum_field, "tarn.field.enum(names: string[], initial?: string, options?: FieldOptions): string",
       "Declares a field that holds one of the names.");
IN_LUA(flags_field, "tarn.field.flags(names: string[], initial?: string[], options?: FieldOptions): string[]",
       "Declares a field that holds any of the names.");
IN_LUA(entity_field, "tarn.field.entity(options?: FieldOptions): Entity?", "Declares a reference to an entity.");
IN_LUA(asset_field, "tarn.field.asset(type?: string, initial?: string, options?: FieldOptions): string?",
       "Declares a reference to an asset of a type such as prefab, sound or data. A script sees its path.");
IN_LUA(list_field, "tarn.field.list(item: any, initial?: any[], options?: FieldOptions): any[]",
       "Declares a list of what `item` declares.");
IN_LUA(struct_field, "tarn.field.struct(fields: table, options?: FieldOptions): any", "Declares a group of fields.");

// These tables only describe, so their offsets do not matter.
static const TarnField timer_fields[] = {
    {.name = "real_time", .type = TARN_FIELD_BOOL, .help = "Goes on at its pace in a paused or slowed game."}, {0}};

static const char *const eases[] = {"linear",         "quad_in",      "quad_out",    "quad_in_out",   "cubic_in",
                                    "cubic_out",      "cubic_in_out", "sine_in",     "sine_out",      "sine_in_out",
                                    "back_in",        "back_out",     "back_in_out", "elastic_in",    "elastic_out",
                                    "elastic_in_out", "bounce_in",    "bounce_out",  "bounce_in_out", NULL};

static const TarnField tween_fields[] = {
    {.name = "ease", .type = TARN_FIELD_ENUM, .options = eases, .help = "How it speeds up and slows down."},
    {.name = "real_time", .type = TARN_FIELD_BOOL, .help = "Goes on at its pace in a paused or slowed game."},
    {0}};

static const TarnField field_fields[] = {
    {.name = "help", .type = TARN_FIELD_STRING, .help = "Shown in the inspector."},
    {.name = "min", .type = TARN_FIELD_DOUBLE, .help = "The least value, of each part of a vector too."},
    {.name = "max", .type = TARN_FIELD_DOUBLE, .help = "The greatest."},
    {.name = "angle", .type = TARN_FIELD_BOOL, .help = "Radians, which the inspector shows as degrees."},
    {.name = "hidden", .type = TARN_FIELD_BOOL, .help = "Left out of the inspector."},
    {.name = "was", .type = TARN_FIELD_STRING, .help = "Its former name, under which saved values are still found."},
    {0}};

static const TarnStruct timer_options = {.name = "TimerOptions", .fields = timer_fields};
static const TarnStruct tween_options = {.name = "TweenOptions", .fields = tween_fields};
static const TarnStruct field_options = {.name = "FieldOptions", .fields = field_fields};

TARN_SCRIPT_STRUCT(timer_options);
TARN_SCRIPT_STRUCT(tween_options);
TARN_SCRIPT_STRUCT(field_options);
