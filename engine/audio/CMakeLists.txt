pkg_check_modules(SOUND REQUIRED IMPORTED_TARGET openal sndfile)
tarn_module(audio USES render LIBRARIES PkgConfig::SOUND)
