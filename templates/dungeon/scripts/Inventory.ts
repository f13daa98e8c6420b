import { announce } from "./lib/messages";

export default tarn.script({
  help: "What the player carries. It also drinks the potions.",
  fields: {
    gold: tarn.field.integer(0, { min: 0 }),
    potions: tarn.field.integer(1, { min: 0 }),
    potion_strength: tarn.field.number(40, { min: 0, help: "The health that one gives back." }),
    keys: tarn.field.list(tarn.field.integer(1), [], { help: "The locks of this floor that it can open." }),
  },

  on_fixed_update() {
    if (!tarn.input.pressed("drink")) {
      return;
    }
    const health = this.entity.Health!;
    if (this.potions === 0) {
      announce("You have no potions");
    } else if (health.share() === 1) {
      announce("You are not hurt");
    } else {
      this.potions -= 1;
      health.heal(this.potion_strength);
      tarn.audio.play("assets/sounds/drink.ogg");
      tarn.emit("player_healed");
    }
  },
});
