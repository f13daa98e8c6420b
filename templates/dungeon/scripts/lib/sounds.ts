/** Plays a little higher or lower each time, so that repeats do not tire the ear. */
export function play_varied(sound: string, position?: Vec3): void {
  tarn.audio.play(sound, { pitch: tarn.random.number(0.9, 1.1), position, min_distance: 4, max_distance: 30 });
}
