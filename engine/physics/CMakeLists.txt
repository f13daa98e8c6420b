find_package(Jolt REQUIRED GLOBAL)
# The packaged library is a Distribution build, but its target picks definitions by our own build type. They change the
# layout of its classes, so they must be those that it was built with.
set(TARN_JOLT_DEFINITIONS JPH_SHARED_LIBRARY NDEBUG JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM JPH_USE_AVX2
    JPH_USE_AVX JPH_USE_SSE4_1 JPH_USE_SSE4_2 JPH_USE_LZCNT JPH_USE_TZCNT JPH_USE_F16C
    CACHE STRING "The definitions that the Jolt library was built with")
get_target_property(jolt_options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
list(APPEND jolt_options -fno-rtti -fno-exceptions)
# For C++ alone: the engine's own C needs no AVX2, and keeps its assertions.
set_target_properties(Jolt::Jolt PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS "$<$<COMPILE_LANGUAGE:CXX>:${TARN_JOLT_DEFINITIONS}>"
  INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${jolt_options}>")

tarn_module(physics USES render LIBRARIES Jolt::Jolt)
