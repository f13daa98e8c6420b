// A floor is generated again from its seed, so a save holds only what the player has changed.
const SLOT = "run";
const VERSION = 1;

export interface Save {
  version: number;
  seed: number;
  floor: number;
  health: number;
  potions: number;
  gold: number;
  keys: number[];
  position: [number, number, number];
  yaw: number;
  /** Which of the floor's spots are gone: enemies slain, doors opened, things taken. */
  cleared: number[];
  /** The cells on the map, each as x and z. */
  explored: [number, number][];
}

export function read_save(): Save | undefined {
  const save = tarn.save.read(SLOT)[0] as Save | undefined;
  return save?.version === VERSION ? save : undefined;
}

/** False if the disk refuses. */
export function write_save(save: Omit<Save, "version">): boolean {
  return tarn.save.write(SLOT, { ...save, version: VERSION })[0];
}

export function remove_save(): void {
  tarn.save.remove(SLOT);
}
