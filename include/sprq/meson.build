# Meson writes a file only into the folder of the meson.build that asks for it.
foreach header, includes : {'sprq.h': core_includes, 'io.h': io_includes}
  configure_file(input: '../../build-aux/gathered.h.in', output: header,
    configuration: {'includes': '\n'.join(includes)})
endforeach
