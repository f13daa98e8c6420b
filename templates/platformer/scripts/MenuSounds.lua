local PITCHES = { focus = 1, change = 1.25, click = 1.5, cancel = 0.75 }

---@type Script
return {
  help = "Ticks whenever a control below it is used.",

  on_ui_event = function(_, event)
    tarn.audio.play("assets/sounds/tick.wav", { pitch = PITCHES[event.kind] or 1, ignore_pause = true })
  end,
}
