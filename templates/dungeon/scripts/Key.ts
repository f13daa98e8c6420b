import { lock_of, lock_style, paint_for_lock } from "./lib/locks";
import { announce } from "./lib/messages";

export default tarn.script({
  help: "Makes a Pickup the key to the door of its colour.",
  fields: { model: tarn.field.entity() },

  on_start() {
    paint_for_lock(this.model!, lock_of(this.entity));
  },

  on_picked_up(player: Entity): void {
    const lock = lock_of(this.entity);
    player.Inventory!.keys.push(lock);
    announce(`You found the ${lock_style(lock).name} key`);
  },
});
