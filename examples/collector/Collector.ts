// Runs, jumps and collects coins. Collector.lua and collector.c are the same game.
const COINS = 12, FIELD = 4, REACH = 1.25, GRAVITY = 20;

export default tarn.script({
  fields: { speed: 4, jump_speed: 8, rise: 0, score: tarn.field.integer() },

  on_start() {
    for (let count = 0; count < COINS; count++) {
      dropCoin();
    }
  },

  on_fixed_update(dt) {
    if (this.entity.position.y <= 0) {
      this.rise = tarn.input.pressed("jump") ? this.jump_speed : 0;
    } else {
      this.rise -= GRAVITY * dt;
    }
    const move = tarn.input.vector("move_x", "move_y").mul(this.speed);
    const place = this.entity.position.add(tarn.vec3(move.x, this.rise, -move.y).mul(dt));
    this.entity.position = [place.x, Math.max(place.y, 0), place.z];

    for (const coin of tarn.find_tagged("coin")) {
      if (coin.position.distance(this.entity.position) < REACH) {
        this.score += 1 + Math.floor(coin.position.y);
        coin.destroy();
        dropCoin();
      }
    }
  },
});

function dropCoin() {
  const x = tarn.random.integer(-FIELD, FIELD);
  const z = tarn.random.integer(-FIELD, FIELD);
  const y = tarn.random.integer(0, 2);
  const coin = tarn.create("Coin", { Primitive: { shape: "sphere" } });
  coin.position = tarn.vec3(x, y, z);
  coin.set_tag("coin");
}
