import { play_varied } from "./lib/sounds";
import { can_see, chest_of, way_between } from "./lib/space";

const HEARING = 4.5; // metres, through doors and walls
const LUNGE = 0.45; // how far past its range a blow still lands

export default tarn.script({
  help: "Waits until it notices the player, then hunts and attacks. It needs a Walker and Health.",
  fields: {
    model: tarn.field.entity({ help: "Has an Animator, with the clips Idle, Walk and Attack." }),
    sight: tarn.field.number(11, { min: 0, help: "Metres." }),
    range: tarn.field.number(1.8, { min: 0, help: "It attacks from this near." }),
    damage: tarn.field.number(12, { min: 0 }),
    windup: tarn.field.number(0.5, { min: 0.05, help: "Seconds in which to step back. It takes as long to recover." }),
    bolt: tarn.field.asset("prefab", undefined, { help: "With one, it shoots instead of striking." }),
    knockback: tarn.field.number(4.5, { min: 0, help: "The speed with which a hit throws it back." }),
    state: tarn.field.enum(["waiting", "hunting", "winding_up", "recovering"], "waiting", { hidden: true }),
  },
  seconds_left: 0,

  on_start() {
    this.seconds_left = tarn.random.number(0, 0.25);
  },

  on_fixed_update(dt) {
    this.seconds_left -= dt;
    if (this.state === "waiting") {
      this.keep_watch();
    } else if (this.state === "hunting") {
      this.hunt(dt);
    } else {
      this.attack(dt);
    }
  },

  keep_watch(): void {
    if (this.seconds_left > 0) {
      return;
    }
    this.seconds_left = 0.25;
    const player = find_player();
    const distance = player ? way_between(this.entity, player).length() : Infinity;
    if (distance < HEARING || (distance < this.sight && can_see(this.entity, player!))) {
      this.wake();
    }
  },

  wake(): void {
    if (this.state === "waiting") {
      this.state = "hunting";
      play_varied("assets/sounds/growl.ogg", chest_of(this.entity));
    }
  },

  hunt(dt: number): void {
    const player = find_player()!;
    if (way_between(this.entity, player).length() < this.range && can_see(this.entity, player)) {
      this.state = "winding_up";
      this.seconds_left = this.windup;
      // The clip lasts a second, and its blow lands half way.
      this.animate("Attack", 0.5 / this.windup);
    } else {
      this.animate(this.entity.Walker!.walk_to(player.world_position, dt) ? "Walk" : "Idle", 1);
    }
  },

  attack(dt: number): void {
    const player = find_player()!;
    this.entity.Walker!.stand(dt);
    this.entity.Walker!.face(way_between(this.entity, player), dt);
    if (this.seconds_left > 0) {
      return;
    }
    if (this.state === "winding_up") {
      this.state = "recovering";
      this.seconds_left = this.windup;
      this.strike(player);
    } else {
      this.state = "hunting";
      this.animate("Idle", 1);
    }
  },

  strike(player: Entity): void {
    const way = way_between(this.entity, player);
    const chest = chest_of(this.entity);
    if (this.bolt !== undefined) {
      play_varied("assets/sounds/cast.ogg", chest);
      tarn.spawn(this.bolt, chest, tarn.look(way), this.entity.parent).Bolt!.damage = this.damage;
      return;
    }
    play_varied("assets/sounds/swing.ogg", chest);
    if (way.length() < this.range + LUNGE && can_see(this.entity, player)) {
      player.Health!.hurt(this.damage, way.normalized());
    }
  },

  animate(clip: "Idle" | "Walk" | "Attack", speed: number): void {
    this.model!.Animator!.speed = speed;
    tarn.animation.play(this.model!, clip, 0.12);
  },

  on_hurt(push: Vec3): void {
    this.wake();
    this.entity.Walker!.shove(push.mul(this.knockback));
    tarn.particles.spawn("assets/effects/sparks.particles.json", chest_of(this.entity).sub(push.mul(0.3)));
  },
});

function find_player(): Entity | undefined {
  return tarn.query("Player")[0];
}
