target_sources(throng PRIVATE dot.c)
