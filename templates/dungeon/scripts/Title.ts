import { read_save, remove_save } from "./lib/saves";

export default tarn.script({
  help: "The title screen. Its buttons call these methods through GuiCalls.",
  fields: {
    game_scene: tarn.field.asset("scene"),
    continue_button: tarn.field.entity({ help: "Shown when there is a save." }),
  },

  on_start() {
    tarn.input.lock_pointer(false);
    const save = read_save();
    const button = this.continue_button!;
    button.enabled = save !== undefined;
    if (save) {
      button.GuiButton!.text = `Continue on floor ${save.floor}`;
    }
  },

  new_game(): void {
    remove_save();
    this.continue_game();
  },

  continue_game(): void {
    tarn.scene.change(this.game_scene!);
  },
});
