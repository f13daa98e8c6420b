tarn_embed(tarn_project tarn_typescript_driver ${CMAKE_CURRENT_LIST_DIR}/compile.cjs)
tarn_embed(tarn_project tarn_typescript_config ${CMAKE_CURRENT_LIST_DIR}/shared_config.json)
tarn_embed(tarn_project tarn_typescript_prelude ${CMAKE_CURRENT_LIST_DIR}/prelude.d.ts)
