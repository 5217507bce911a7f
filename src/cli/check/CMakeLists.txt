target_sources(throng_cli PRIVATE
  check.c entry.c events.c loops.c notes.c reach.c review.c shadows.c source.c timers.c)
