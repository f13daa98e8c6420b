# A module uses only modules listed before it.
tarn_library(engine core ecs asset scene render input physics audio animation particles tiles ui game_ui game script runtime)
