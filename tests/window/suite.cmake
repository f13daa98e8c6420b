target_sources(test_window PRIVATE audio/booth.c)
