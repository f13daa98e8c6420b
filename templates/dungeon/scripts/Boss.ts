import { announce } from "./lib/messages";

export default tarn.script({
  help: "An Enemy whose health the HUD shows, and who grows fiercer when half of it is gone.",
  fields: {
    title: "The Warden",
    fury: tarn.field.number(1.3, { min: 1, help: "How many times faster it then is." }),
  },
  is_furious: false,

  on_hurt(): void {
    if (!this.is_furious && this.entity.Health!.share() < 0.5) {
      this.is_furious = true;
      this.entity.Walker!.speed *= this.fury;
      this.entity.Enemy!.windup /= this.fury;
      tarn.audio.play("assets/sounds/growl.ogg", { pitch: 0.6, volume: 1.5 });
      announce(`${this.title} is enraged`);
    }
  },

  on_death(): void {
    announce(`${this.title} falls. Take the Ember`);
  },
});
