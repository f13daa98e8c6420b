const CHEST = tarn.vec3(0, 1.2, 0);

/** From one entity to another, along the ground. */
export function way_between(from: Entity, to: Entity): Vec3 {
  return to.world_position.sub(from.world_position).with({ y: 0 });
}

export function chest_of(entity: Entity): Vec3 {
  return entity.world_position.add(CHEST);
}

/** Walls and shut doors are in the default layer. Characters and clutter hide nothing. */
export function can_see(from: Entity, to: Entity): boolean {
  const way = way_between(from, to);
  return way.length() < 0.1 || !tarn.physics.raycast(chest_of(from), way, way.length(), { layers: ["default"] });
}
