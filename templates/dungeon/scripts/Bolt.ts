export default tarn.script({
  help: "Flies straight until it meets a wall or the player. It has Health, so a sword can knock it out of the air.",
  fields: {
    speed: tarn.field.number(7, { min: 0.1, help: "Metres a second." }),
    damage: tarn.field.number(10, { min: 0, help: "Whoever shoots it sets this." }),
  },

  on_fixed_update(dt) {
    const { world_position, forward } = this.entity;
    const hit = tarn.physics.raycast(world_position, forward, this.speed * dt + 0.2, { layers: ["default", "player"] });
    if (hit) {
      hit.entity?.Health?.hurt(this.damage, forward);
      this.entity.Health!.hurt(Infinity, forward);
    } else {
      this.entity.translate(forward.mul(this.speed * dt));
    }
  },
});
