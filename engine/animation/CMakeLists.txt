tarn_module(animation USES physics)
