target_sources(test_corpus_audio PRIVATE audio/booth.c)
