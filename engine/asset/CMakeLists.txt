tarn_module(asset USES ecs)
