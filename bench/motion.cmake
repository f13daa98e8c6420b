target_sources(bench_motion PRIVATE harness/frames.c)
