target_sources(throng PRIVATE arrows.c captions.c dot.c label.c originals.c picture.c)
