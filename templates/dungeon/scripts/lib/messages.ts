/** Shows a line on the HUD for a few seconds. */
export function announce(text: string): void {
  tarn.emit("message", text);
}

export function on_announcement(show: (text: string) => void): void {
  tarn.on("message", show);
}
