tarn_module(physics USES render)
