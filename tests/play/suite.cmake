target_sources(test_play PRIVATE audio/booth.c)
