tarn_module(runtime USES physics ui)
