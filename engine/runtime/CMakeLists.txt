tarn_module(runtime USES script)
