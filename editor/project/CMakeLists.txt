tarn_module(project USES import)
