tarn_module(ecs USES core)
