import { read_look_speed, write_look_speed } from "./lib/settings";

export default tarn.script({
  help: "Makes a GuiSlider set how fast the mouse and the stick turn the player.",

  on_start() {
    this.entity.GuiSlider!.value = read_look_speed();
  },

  on_ui_event(event) {
    if (event.kind === "change") {
      write_look_speed(this.entity.GuiSlider!.value);
    }
  },
});
