tarn_module(tiles USES render physics)
