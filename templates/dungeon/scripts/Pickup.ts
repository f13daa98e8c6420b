export default tarn.script({
  help: "Is taken when the player steps into its trigger. It tells the entity's other scripts with on_picked_up.",
  fields: {
    gold: tarn.field.integer(0, { min: 0 }),
    potions: tarn.field.integer(0, { min: 0 }),
    sound: tarn.field.asset("sound"),
  },

  on_trigger_enter(other) {
    const inventory = other.Inventory;
    if (!inventory) {
      return;
    }
    inventory.gold += this.gold;
    inventory.potions += this.potions;
    if (this.sound !== undefined) {
      tarn.audio.play(this.sound);
    }
    tarn.particles.spawn("assets/effects/glitter.particles.json", this.entity.world_position);
    this.entity.send("on_picked_up", other);
    this.entity.destroy();
  },
});
