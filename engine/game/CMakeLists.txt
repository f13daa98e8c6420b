tarn_module(game USES input audio animation particles tiles game_ui)
