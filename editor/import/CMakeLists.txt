tarn_module(import USES command)
