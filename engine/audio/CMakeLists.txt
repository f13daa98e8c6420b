tarn_module(audio USES render)
