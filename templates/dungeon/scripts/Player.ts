import { read_look_speed } from "./lib/settings";
import { play_varied } from "./lib/sounds";

const STEEPEST_LOOK = 1.35;
const STRIDE = 2.1; // metres from one footfall to the next
const EYE_HEIGHT = 1.6;

export default tarn.script({
  help: "Walks and looks around in the first person.",
  fields: {
    head: tarn.field.entity({ help: "Holds the camera." }),
    speed: tarn.field.number(4.4, { min: 0, help: "Metres a second." }),
    sprint_speed: tarn.field.number(6.6, { min: 0 }),
    acceleration: tarn.field.number(45, { min: 0, help: "The lower, the more it slides." }),
    mouse_speed: tarn.field.number(0.0024, { min: 0, help: "Radians for a pixel." }),
    stick_speed: tarn.field.number(3, { min: 0, help: "Radians a second, with a stick or keys." }),
    head_bob: tarn.field.number(0.035, { min: 0, help: "Metres." }),
    yaw: tarn.field.number(0, { angle: true }),
    pitch: tarn.field.number(0, { angle: true }),
  },
  strides: 0,
  flinch: 0,
  look_speed: 1,

  on_start() {
    this.look_speed = read_look_speed();
    tarn.on("look_speed_changed", (speed: number) => (this.look_speed = speed));
  },

  place(position: Vec3, yaw: number): void {
    this.entity.teleport(position);
    this.yaw = yaw;
    this.pitch = 0;
  },

  on_fixed_update(dt) {
    const move = tarn.input.vector("move_x", "move_y");
    const speed = tarn.input.down("sprint") ? this.sprint_speed : this.speed;
    const wanted = tarn.euler(0, this.yaw).apply(tarn.vec3(move.x, 0, -move.y)).mul(speed);
    const body = this.entity.CharacterController!;
    body.walk_velocity = tarn.move_towards(body.walk_velocity, wanted, this.acceleration * dt);
  },

  // Looking follows each frame, and not each step, so that it is as smooth as the screen allows.
  on_update(dt) {
    if (tarn.time.is_paused()) {
      return;
    }
    // Squared, a stick aims finely near its middle and still turns fast at its edge.
    const stick = tarn.input.vector("turn", "look");
    const mouse = tarn.vec2(tarn.input.value("mouse:x"), tarn.input.value("mouse:y"));
    const turn = stick.mul(stick.length() * this.stick_speed * dt).add(mouse.mul(this.mouse_speed));
    this.yaw -= turn.x * this.look_speed;
    this.pitch = tarn.clamp(this.pitch + turn.y * this.look_speed, -STEEPEST_LOOK, STEEPEST_LOOK);
    this.flinch = tarn.move_towards(this.flinch, 0, 0.3 * dt);
    this.head!.rotation = tarn.euler(this.pitch + this.flinch / 2, this.yaw, this.flinch);
    this.stride(dt);
  },

  stride(dt: number): void {
    const before = this.strides;
    this.strides += (this.entity.velocity.with({ y: 0 }).length() * dt) / STRIDE;
    this.head!.position = { y: EYE_HEIGHT + this.head_bob * Math.abs(Math.sin(this.strides * Math.PI)) };
    if (Math.floor(this.strides) > Math.floor(before)) {
      play_varied("assets/sounds/step.ogg");
    }
  },

  on_hurt(): void {
    this.flinch = 0.07;
    play_varied("assets/sounds/hurt.ogg");
    tarn.input.rumble(0.8, 0.4, 0.2);
    tarn.emit("player_hurt");
  },

  on_death(): void {
    tarn.emit("player_died");
  },
});
