import { lock_of, lock_style, paint_for_lock } from "./lib/locks";
import { announce } from "./lib/messages";
import { play_varied } from "./lib/sounds";

export default tarn.script({
  help: "Rises for whoever steps into its trigger. With a padlock, only for the player who has its key.",
  fields: {
    gate: tarn.field.entity({ help: "The part that rises." }),
    padlock: tarn.field.entity(),
    seconds: tarn.field.number(0.7, { min: 0.01 }),
  },
  is_opening: false,

  on_start() {
    if (this.padlock) {
      paint_for_lock(this.padlock, lock_of(this.entity));
    }
  },

  on_trigger_enter(other) {
    const lock = lock_of(this.entity);
    if (!this.padlock || other.Inventory?.keys.includes(lock)) {
      this.open();
    } else if (other.Player) {
      play_varied("assets/sounds/locked.ogg");
      announce(`Locked. Find the ${lock_style(lock).name} key`);
    }
  },

  open(): void {
    if (this.is_opening) {
      return;
    }
    this.is_opening = true;
    play_varied("assets/sounds/gate.ogg", this.entity.world_position);
    tarn.particles.spawn("assets/effects/dust.particles.json", this.entity.world_position, this.entity.world_rotation);
    tarn.tween(this.gate!, { position: { y: 2.75 } }, this.seconds, { ease: "quad_out" }).wait();
    // It is now hidden in the arch, and a save remembers what is gone.
    this.entity.destroy();
  },
});
