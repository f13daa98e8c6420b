tarn_module(tools USES shell)
