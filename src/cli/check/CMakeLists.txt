target_sources(throng_cli PRIVATE check.c)
