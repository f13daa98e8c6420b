tarn_module(remote USES project)
