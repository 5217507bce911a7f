target_sources(throng_cli PRIVATE
  cancels.c
  check.c
  columns.c
  descriptors.c
  entry.c
  events.c
  inventory.c
  lookup.c
  loops.c
  notes.c
  raises.c
  reach.c
  repeats.c
  review.c
  shadows.c
  source.c
  timers.c)
