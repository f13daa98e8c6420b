import { lock_of, lock_style } from "./lib/locks";

export default tarn.script({
  help: "Draws the cells that the player has been near, with north at the top.",
  fields: {
    player: tarn.field.entity(),
    sheet: tarn.field.entity({ help: "Holds the cells, and slides under the player's mark." }),
    nose: tarn.field.entity({ help: "Shows which way the player looks." }),
    cell_size: tarn.field.number(10, { min: 1, help: "On the screen." }),
    floor_color: tarn.hex("#77706a"),
    exit_color: tarn.hex("#b8f0ff"),
    dungeon: tarn.field.entity({ hidden: true }),
  },
  explored: [] as [number, number][],
  drawn: new Set<string>(),
  last_cell: undefined as Vec3 | undefined,

  begin(dungeon: Entity): void {
    this.dungeon = dungeon;
    this.explored = [];
    this.drawn = new Set();
    this.last_cell = undefined;
    this.sheet!.children().forEach((square) => square.destroy());
  },

  on_late_update() {
    const position = this.player!.drawn_position;
    const cell = tarn.tiles.cell_at(this.dungeon!, position.with({ y: 1 }));
    if (cell !== this.last_cell) {
      this.last_cell = cell;
      this.explore(cell.x, cell.z, 3);
    }
    const middle = tarn.tiles.position(this.dungeon!, tarn.zero);
    const metres = tarn.tiles.position(this.dungeon!, tarn.right).distance(middle);
    const slide = middle.sub(position).mul(this.cell_size / metres);
    const facing = tarn.euler(0, this.player!.Player!.yaw).apply(tarn.forward);
    this.sheet!.GuiElement!.offset = [slide.x, slide.z];
    this.nose!.GuiElement!.offset = [facing.x * 8, facing.z * 8];
  },

  /** Spreads over the floor for a few steps, and so shows nothing behind a wall. */
  explore(x: number, z: number, steps: number): void {
    const [tile] = tarn.tiles.get(this.dungeon!, [x, 0, z]);
    if (tile === undefined || tile === "wall") {
      return;
    }
    this.reveal(x, z);
    if (steps > 0) {
      for (const [east, south] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
        this.explore(x + east, z + south, steps - 1);
      }
    }
  },

  reveal(x: number, z: number): void {
    const name = `${Math.floor(x)}, ${Math.floor(z)}`;
    if (this.drawn.has(name)) {
      return;
    }
    this.drawn.add(name);
    this.explored.push([x, z]);
    const size = this.cell_size;
    const square = tarn.create(name, {}, this.sheet);
    square.add("GuiElement", { offset: [x * size, z * size], size: [size, size] });
    square.add("GuiImage", { color: this.color_of(tarn.vec3(x, 0, z)) });
  },

  color_of(cell: Vec3): Color {
    const is_here = (spot: Entity) => tarn.tiles.cell_at(this.dungeon!, spot.world_position) === cell;
    const door = tarn.dungeon.spots(this.dungeon!, "locked_door").find((spot) => is_here(spot));
    if (door) {
      return lock_style(lock_of(door)).color;
    }
    return is_here(tarn.dungeon.spots(this.dungeon!, "exit")[0]) ? this.exit_color : this.floor_color;
  },
});
