tarn_module(script USES game)
