target_sources(throng PRIVATE
  c_names.c header.c markup.c outline.c scratch.c scxml.c scxml_content.c)
