tarn_module(game_ui USES input ui)
