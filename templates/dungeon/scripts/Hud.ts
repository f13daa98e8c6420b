import { lock_style } from "./lib/locks";
import { on_announcement } from "./lib/messages";

export default tarn.script({
  help: "Shows the player's health and belongings, messages, and a boss's health.",
  order: -2, // listens before the Game names the floor
  fields: {
    player: tarn.field.entity(),
    health: tarn.field.entity(),
    potions: tarn.field.entity(),
    gold: tarn.field.entity(),
    keys: tarn.field.entity({ help: "Has an icon for each key that can be carried." }),
    boss: tarn.field.entity(),
    message: tarn.field.entity(),
    flash: tarn.field.entity({ help: "Colours the edges of the screen." }),
    curtain: tarn.field.entity({ help: "Black, as a floor begins." }),
  },
  message_seconds: 0,

  on_start() {
    on_announcement((text) => {
      this.message!.GuiText!.text = text;
      this.message_seconds = 3.5;
    });
    tarn.on("player_hurt", () => this.flash_edges("#d01010"));
    tarn.on("player_healed", () => this.flash_edges("#50d070"));
    tarn.on("floor_entered", () => (this.curtain!.GuiElement!.opacity = 1));
    this.curtain!.GuiElement!.opacity = 1;
  },

  flash_edges(color: string): void {
    this.flash!.GuiImage!.color = color;
    this.flash!.GuiElement!.opacity = 0.8;
  },

  on_late_update(_dt, real_dt) {
    const { potions, gold, keys } = this.player!.Inventory!;
    this.health!.GuiProgressBar!.value = this.player!.Health!.share();
    this.potions!.GuiText!.text = `${potions}`;
    this.gold!.GuiText!.text = `${gold}`;
    this.keys!.children().forEach((icon, index) => {
      icon.enabled = index < keys.length;
      if (icon.enabled) {
        icon.GuiImage!.color = lock_style(keys[index]).color;
      }
    });
    this.show_boss(tarn.query("Boss")[0]);

    this.message_seconds -= real_dt;
    this.message!.GuiElement!.opacity = tarn.clamp(this.message_seconds, 0, 1);
    for (const fading of [this.flash!.GuiElement!, this.curtain!.GuiElement!]) {
      fading.opacity = tarn.move_towards(fading.opacity, 0, 1.4 * real_dt);
    }
  },

  show_boss(boss: Entity | undefined): void {
    this.boss!.enabled = boss !== undefined && boss.Enemy!.state !== "waiting";
    if (boss) {
      const [title, bar] = this.boss!.children();
      title.GuiText!.text = boss.Boss!.title;
      bar.GuiProgressBar!.value = boss.Health!.share();
    }
  },
});
