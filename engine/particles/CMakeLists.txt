tarn_module(particles USES render)
