tarn_module(shell USES remote)
