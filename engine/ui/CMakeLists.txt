tarn_module(ui USES render)
