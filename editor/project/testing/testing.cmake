tarn_embed(tarn_project tarn_test_library ${CMAKE_CURRENT_LIST_DIR}/library.lua)
tarn_embed(tarn_project tarn_test_types ${CMAKE_CURRENT_LIST_DIR}/types.lua)
