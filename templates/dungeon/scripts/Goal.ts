import { announce } from "./lib/messages";

export default tarn.script({
  help: "The end of a floor. The player cannot use it while a Boss lives.",
  fields: {
    event: tarn.field.enum(["exit_reached", "ember_taken"], "exit_reached", { help: "What it tells the Game." }),
  },
  is_touched: false,

  on_trigger_enter(other) {
    if (other.Player) {
      this.is_touched = true;
      tarn.query("Boss").forEach((boss) => announce(`${boss.Boss!.title} still stands guard`));
    }
  },

  on_trigger_exit(other) {
    if (other.is_alive() && other.Player) {
      this.is_touched = false;
    }
  },

  on_fixed_update() {
    if (this.is_touched && tarn.query("Boss").length === 0) {
      this.is_touched = false;
      tarn.emit(this.event);
    }
  },
});
