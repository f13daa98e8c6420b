pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua>=5.5)
tarn_module(script USES game LIBRARIES PkgConfig::LUA)
# Each field that a script reads is several calls into Lua.
target_compile_options(tarn_script PRIVATE -fno-plt)
foreach(part library modules fields tasks)
  tarn_embed(tarn_script tarn_lua_${part} ${CMAKE_CURRENT_SOURCE_DIR}/lua/${part}.lua)
endforeach()
