import { play_varied } from "./lib/sounds";

export default tarn.script({
  help: "When its Health runs out, it bursts and may leave something behind.",
  fields: {
    effect: tarn.field.asset("particles"),
    sound: tarn.field.asset("sound"),
    drops: tarn.field.list(
      tarn.field.struct({ prefab: tarn.field.asset("prefab"), chance: tarn.field.number(1, { min: 0, max: 1 }) }),
      [],
      { help: "The first whose chance comes up is left." },
    ),
  },

  on_death(): void {
    const position = this.entity.world_position;
    if (this.effect !== undefined) {
      tarn.particles.spawn(this.effect, position);
    }
    if (this.sound !== undefined) {
      play_varied(this.sound, position);
    }
    const drop = this.drops.find(({ chance }) => tarn.random.number() < chance);
    if (drop?.prefab !== undefined) {
      tarn.spawn(drop.prefab, position, undefined, this.entity.parent);
    }
    this.entity.destroy();
  },
});
