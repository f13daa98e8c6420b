const STYLES = [
  { name: "gold", color: tarn.hex("#ffc23c") },
  { name: "blue", color: tarn.hex("#4c9cff") },
  { name: "green", color: tarn.hex("#58e070") },
];

/** The generator gives a key and its door the same number, from 1. One that is placed by hand has the first. */
export function lock_of(entity: Entity): number {
  return entity.DungeonSpot?.lock ?? 1;
}

export function lock_style(lock: number): { name: string; color: Color } {
  return STYLES[(lock - 1) % STYLES.length];
}

/** Colours a key or a padlock, and the lights below it. */
export function paint_for_lock(entity: Entity, lock: number): void {
  const { color } = lock_style(lock);
  entity.MeshRenderer!.tint = color;
  entity.MeshRenderer!.glow = color.mul(0.3);
  entity.children().forEach((light) => (light.PointLight!.color = color));
}
