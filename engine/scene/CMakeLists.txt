tarn_module(scene USES asset)
