import { play_varied } from "./lib/sounds";
import { can_see, way_between } from "./lib/space";

// From the eye. The sword is small and near, so that it looks large and keeps out of walls.
const RAISED = { position: tarn.vec3(0.22, -0.08, -0.25), rotation: tarn.euler(0.1, 0, -0.7) };
const SWUNG = { position: tarn.vec3(-0.12, -0.15, -0.24), rotation: tarn.euler(-1.25, 1.1, 0.5) };

export default tarn.script({
  help: "Swings while attack is held, and hurts all that has Health in front of its owner.",
  fields: {
    owner: tarn.field.entity(),
    damage: tarn.field.number(10, { min: 0 }),
    reach: tarn.field.number(2.5, { min: 0, help: "Metres." }),
    arc: tarn.field.number(0.75, { min: 0, angle: true, help: "To each side of the view." }),
    recovery: tarn.field.number(0.32, { min: 0.01, help: "Seconds from the end of a swing to the next." }),
  },
  is_swinging: false,

  on_fixed_update() {
    if (!this.is_swinging && (tarn.input.down("attack") || tarn.input.pressed("attack"))) {
      this.swing();
    }
  },

  swing(): void {
    const rest = { position: this.entity.position, rotation: this.entity.rotation };
    this.is_swinging = true;
    play_varied("assets/sounds/swing.ogg");
    tarn.tween(this.entity, RAISED, 0.07, { ease: "quad_out" }).wait();
    tarn.after(0.05, () => this.strike());
    tarn.tween(this.entity, SWUNG, 0.12).wait();
    tarn.tween(this.entity, rest, this.recovery, { ease: "sine_in_out" }).wait();
    this.is_swinging = false;
  },

  strike(): void {
    const owner = this.owner!;
    const facing = this.entity.parent!.forward.with({ y: 0 });
    for (const target of tarn.query("Health", "!Player")) {
      const way = way_between(owner, target);
      if (way.length() < this.reach && way.angle(facing) < this.arc && can_see(owner, target)) {
        play_varied("assets/sounds/hit.ogg");
        tarn.input.rumble(0.2, 0.6, 0.08);
        target.Health!.hurt(this.damage, way.normalized());
      }
    }
  },
});
