tarn_module(input USES render)
