tarn_module(particles USES render)
tarn_shader(tarn_particles particles_vertex particles.vert)
tarn_shader(tarn_particles particles_fragment particles.frag)
