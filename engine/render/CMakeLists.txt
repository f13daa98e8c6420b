tarn_module(render USES scene)
