export default tarn.script({
  help: "Can be hurt. It tells the entity's other scripts with on_hurt and on_death.",
  fields: {
    points: tarn.field.number(100, { min: 0 }),
    most: tarn.field.number(100, { min: 1, help: "Healing stops here." }),
  },

  /** `push` is the direction of the blow. */
  hurt(damage: number, push: Vec3): void {
    if (this.points === 0) {
      return;
    }
    this.points = Math.max(this.points - damage, 0);
    this.entity.send("on_hurt", push);
    if (this.points === 0) {
      this.entity.send("on_death");
    }
  },

  heal(points: number): void {
    this.points = Math.min(this.points + points, this.most);
  },

  share(): number {
    return this.points / this.most;
  },
});
