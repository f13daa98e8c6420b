tarn_module(game USES input audio animation particles game_ui)
