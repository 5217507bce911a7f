# Writes page_files.c, which holds the FILES.
set(arrays "")
set(rows "")
foreach(path ${FILES})
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  string(APPEND rows "{\"${name}\", ${array}, sizeof ${array} - 1},\n")
endforeach()
file(WRITE page_files.c
     "#include \"inspect/page_files.h\"\n${arrays}const PageFile tg_page_files[] = {\n${rows}{0}};\n")
