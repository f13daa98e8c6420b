export default tarn.script({
  help: "Makes a PointLight waver like a flame.",
  fields: { depth: tarn.field.number(0.14, { min: 0, max: 1, help: "The share of the light that comes and goes." }) },
  brightness: 0,
  phase: 0,

  on_start() {
    this.brightness = this.entity.PointLight!.intensity;
    this.phase = tarn.random.number(0, 100);
  },

  on_update(dt) {
    this.phase += dt;
    const waver = Math.sin(this.phase * 7) * Math.sin(this.phase * 11.3);
    this.entity.PointLight!.intensity = this.brightness * (1 + this.depth * waver);
  },
});
