tarn_module(remote USES project)
tarn_embed_table(tarn_remote tarn_manual_pages ${PROJECT_SOURCE_DIR}/docs *.md)
