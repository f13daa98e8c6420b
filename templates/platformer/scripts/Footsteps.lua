---@type Script
return {
  help = "Plays a sound for each \"step\" event of its Animator's clips.",

  on_animation_event = function(_, name)
    if name == "step" then
      tarn.audio.play("assets/sounds/step.wav", { pitch = tarn.random.number(0.8, 1.2) })
    end
  end,
}
