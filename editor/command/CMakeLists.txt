tarn_module(command USES runtime)
