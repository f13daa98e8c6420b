# Everything that Tarn is built, tested and linted with. `make` installs it into .env/.
name: tarn
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - cmake
  - ninja
  - c-compiler
  - cxx-compiler
  - pkg-config
  - shaderc
  - clang-tools=22
  - clang-22 # holds the built-in headers that clang-tidy needs
  - patchelf
  # Ships in a game
  - sdl3=3.4.18
  - jolt-physics=5.5.0
  - lua=5.5.0
  - simdjson=4.6.11
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - font-ttf-roboto=3.015
  - font-ttf-inconsolata # holds the text of Roboto's licence, which Roboto's package lacks
  - openal-soft=1.25.2
  - libsndfile=1.2.2
  - zstd=1.5.7
  - xxhash=0.8.3
  # Import
  - assimp=6.0.5
  - meshoptimizer=1.0.1
  - draco=1.5.7
  - libpng
  - libjpeg-turbo
  - libwebp
  # Tests, and drawing with no GPU
  - cmocka=2.0.1
  - nodejs # for projects in TypeScript
  - mesa-lavapipe=26.2.3
  - libvulkan-loader
  - vulkan-validation-layers
