import { announce } from "./lib/messages";
import { read_save, remove_save, Save, write_save } from "./lib/saves";

export default tarn.script({
  help: "Generates each floor, saves and continues the run, and ends it.",
  order: -1,
  fields: {
    floors: tarn.field.list(
      tarn.field.struct({ name: "", design: tarn.field.asset("dungeon"), haze: tarn.color(0, 0, 0) }),
      [],
      { help: "From the top down. The last one's exit should be the altar." },
    ),
    seed: tarn.field.integer(0, { min: 0, help: "Of all floors. With 0, each run draws its own." }),
    floor: tarn.field.integer(1, { min: 1, help: "Where a new run starts." }),
    rest: tarn.field.number(25, { min: 0, help: "The health that the player gets back on the way down." }),
    player: tarn.field.entity(),
    minimap: tarn.field.entity(),
    victory_screen: tarn.field.entity(),
    defeat_screen: tarn.field.entity(),
    title_scene: tarn.field.asset("scene"),
    dungeon: tarn.field.entity({ hidden: true }),
  },
  spots: [] as Entity[],

  on_start() {
    const save = read_save();
    if (save && save.floor <= this.floors.length) {
      this.resume(save);
    } else {
      this.seed = this.seed === 0 ? tarn.random.integer(1, 1000000) : this.seed;
      this.build_floor();
      this.save();
    }
    tarn.input.lock_pointer();
    tarn.on("exit_reached", () => this.descend());
    tarn.on("ember_taken", () => this.win());
    tarn.on("player_died", () => this.finish(this.defeat_screen!, "assets/sounds/lose.ogg"));
  },

  build_floor(): void {
    const { name, design, haze } = this.floors[this.floor - 1];
    this.dungeon?.destroy();
    this.dungeon = tarn.dungeon.generate(design!, this.seed + this.floor);
    this.spots = tarn.dungeon.spots(this.dungeon);
    this.entity.Environment!.fog_color = haze;

    const start = tarn.dungeon.spots(this.dungeon, "start")[0].position;
    const next_room = tarn.dungeon.rooms(this.dungeon)[1].position;
    const route = tarn.tiles.find_route(this.dungeon, start, next_room, { ignore_blockers: true });
    this.player!.Player!.place(start, tarn.look(route[2].sub(start)).euler().y);
    this.player!.Inventory!.keys = [];
    this.minimap!.Minimap!.begin(this.dungeon);
    announce(name);
  },

  descend(): void {
    tarn.audio.play("assets/sounds/descend.ogg");
    this.floor = Math.min(this.floor + 1, this.floors.length);
    this.player!.Health!.heal(this.rest);
    this.build_floor();
    this.save();
    tarn.emit("floor_entered");
  },

  save(): boolean {
    const player = this.player!;
    const { potions, gold, keys } = player.Inventory!;
    const saved = write_save({
      seed: this.seed,
      floor: this.floor,
      health: player.Health!.points,
      potions,
      gold,
      keys: tarn.copy(keys),
      position: [player.position.x, player.position.y, player.position.z],
      yaw: player.Player!.yaw,
      cleared: this.spots.flatMap((spot, index) => (spot.is_alive() ? [] : [index])),
      explored: this.minimap!.Minimap!.explored,
    });
    if (!saved) {
      announce("The game could not be saved");
    }
    return saved;
  },

  resume(save: Save): void {
    this.seed = save.seed;
    this.floor = save.floor;
    this.build_floor();
    const player = this.player!;
    player.Health!.points = save.health;
    player.Inventory!.potions = save.potions;
    player.Inventory!.gold = save.gold;
    player.Inventory!.keys = save.keys;
    player.Player!.place(tarn.vec3(...save.position), save.yaw);
    for (const index of save.cleared) {
      this.spots[index]?.destroy();
    }
    for (const [x, z] of save.explored) {
      this.minimap!.Minimap!.reveal(x, z);
    }
  },

  /** The pause menu calls this. */
  save_and_leave(): void {
    if (this.save()) {
      tarn.time.set_paused(false);
      tarn.scene.change(this.title_scene!);
    }
  },

  win(): void {
    remove_save();
    this.finish(this.victory_screen!, "assets/sounds/win.ogg");
  },

  finish(screen: Entity, sound: string): void {
    const gold = this.player!.Inventory!.gold;
    screen.find("Summary")!.GuiText!.text = `Floor ${this.floor} of ${this.floors.length}, with ${gold} gold`;
    screen.enabled = true;
    tarn.query("GuiPauseMenu").forEach((menu) => (menu.enabled = false));
    tarn.time.set_paused(true);
    tarn.input.lock_pointer(false);
    tarn.audio.play(sound, { ignore_pause: true });

    // Space and South both attack and press buttons, and a last blow must not skip the screen.
    screen.GuiElement!.interactive = false;
    tarn.tween(screen.GuiElement!, { opacity: 1 }, 0.8, { real_time: true }).wait();
    screen.GuiElement!.interactive = true;
  },
});
