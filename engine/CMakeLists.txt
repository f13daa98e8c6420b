# A module uses only modules listed before it.
tarn_library(engine core ecs asset scene render physics ui runtime)
