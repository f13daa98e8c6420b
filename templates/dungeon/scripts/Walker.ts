const ARRIVED = 0.9; // metres from a point of the route
const SECONDS_PER_ROUTE = 0.4;

export default tarn.script({
  help: "Finds its way through the dungeon that it is in, around walls and locked doors.",
  fields: {
    speed: tarn.field.number(3, { min: 0, help: "Metres a second." }),
    acceleration: tarn.field.number(20, { min: 0, help: "It also sets how soon a shove wears off." }),
    turn_speed: tarn.field.number(9, { min: 0 }),
  },
  route: [] as Vec3[],
  route_expires: 0,

  /** Call this or `stand` in each step. False if there is no way. */
  walk_to(goal: Vec3, dt: number): boolean {
    const here = this.entity.world_position;
    if (tarn.time.now() >= this.route_expires) {
      this.route = this.plan_route(goal);
      this.route_expires = tarn.time.now() + SECONDS_PER_ROUTE;
    }
    while (this.route.length > 1 && this.route[0].distance(here) < ARRIVED) {
      this.route.shift();
    }
    if (this.route.length === 0) {
      this.stand(dt);
      return false;
    }
    const way = this.route[0].sub(here).with({ y: 0 }).normalized();
    this.face(way, dt);
    this.accelerate(way.mul(this.speed), dt);
    return true;
  },

  plan_route(goal: Vec3): Vec3[] {
    if (this.is_clear(goal)) {
      return [goal];
    }
    const dungeon = this.entity.parent!;
    const here = this.entity.world_position;
    const route = tarn.tiles.find_route(dungeon, here, goal);
    // With no way around, it comes as near as it can: up to the locked gate, or the brazier that the goal is behind.
    return route.length > 0 ? route : tarn.tiles.find_route(dungeon, here, goal, { ignore_blockers: true });
  },

  stand(dt: number): void {
    this.accelerate(tarn.zero, dt);
  },

  face(way: Vec3, dt: number): void {
    if (way.length() > 0) {
      this.entity.rotation = this.entity.rotation.lerp(tarn.look(way), Math.min(this.turn_speed * dt, 1));
    }
  },

  shove(velocity: Vec3): void {
    this.entity.CharacterController!.walk_velocity = velocity;
  },

  accelerate(velocity: Vec3, dt: number): void {
    const body = this.entity.CharacterController!;
    body.walk_velocity = tarn.move_towards(body.walk_velocity, velocity, this.acceleration * dt);
  },

  /** Whether its body fits along the straight line. */
  is_clear(goal: Vec3): boolean {
    const here = this.entity.world_position;
    const way = goal.sub(here).with({ y: 0 });
    const probe = { shape: "sphere" as const, radius: 0.35, position: here.with({ y: here.y + 0.7 }) };
    const distance = way.length();
    return distance < ARRIVED || !tarn.physics.shape_cast(probe, way, distance, { layers: ["default", "scenery"] });
  },
});
