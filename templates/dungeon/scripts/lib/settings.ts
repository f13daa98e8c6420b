// Tarn remembers volumes and keys by itself. A game's own settings go into a save slot.
const SLOT = "settings";

export function read_look_speed(): number {
  const settings = tarn.save.read(SLOT)[0] as { look_speed?: number } | undefined;
  return settings?.look_speed ?? 1;
}

export function write_look_speed(look_speed: number): void {
  tarn.save.write(SLOT, { look_speed });
  tarn.emit("look_speed_changed", look_speed);
}
