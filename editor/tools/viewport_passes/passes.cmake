tarn_shader(tarn_tools grid_fragment viewport_passes/grid.frag)
tarn_shader(tarn_tools outline_fragment viewport_passes/outline.frag)
