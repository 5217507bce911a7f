target_sources(throng PRIVATE header.c scxml.c)
