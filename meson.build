# For use as a subproject: dependency('sprq') and, where the libraries that it needs are found,
# dependency('sprq-io'). Both are static. To install libsprq, use Autotools; see docs/installing.md.
project('sprq', 'c', license: 'MIT', meson_version: '>= 0.63', default_options: ['c_std=c11'])
fs = import('fs')
cc = meson.get_compiler('c')
version = fs.read('include/sprq/base.h').split('#define SPRQ_VERSION "')[1].split('"')[0]

# The fragments in mk/ list the sources and headers.
core_sources = []
io_sources = []
core_includes = []
io_includes = ['#include "sprq/sprq.h"']
foreach fragment : fs.read('Makefile.am').split()
  foreach word : fragment.endswith('.mk') ? fs.read(fragment).split() : []
    if word.startswith('lib/io/') and word.endswith('.c')
      io_sources += word
    elif word.startswith('lib/') and word.endswith('.c')
      core_sources += word
    elif word.startswith('include/sprq/io/')
      io_includes += word.replace('include/', '#include "') + '"'
    elif word.startswith('include/sprq/')
      core_includes += word.replace('include/', '#include "') + '"'
    endif
  endforeach
endforeach
subdir('include/sprq')

public = include_directories('include')
settings = {
  'include_directories': [public, include_directories('lib')],
  'gnu_symbol_visibility': 'hidden',
  'build_by_default': false,
  # Without optimisation the vector code is slower than plain C.
  'c_args': get_option('optimization') == '0' and cc.get_argument_syntax() == 'gcc' ? ['-O2'] : [],
}

sprq_dep = declare_dependency(version: version, include_directories: public,
  link_with: static_library('sprq', core_sources, kwargs: settings))
meson.override_dependency('sprq', sprq_dep)

needs = [cc.find_library('gif', has_headers: 'gif_lib.h', required: false)]
needs += cc.find_library('m', required: false)
foreach package : fs.read('build-aux/io-packages.txt').split() + ['iconv']
  needs += dependency(package, required: false)
endforeach
foreach need : needs
  if not need.found() or host_machine.system() == 'windows'
    subdir_done()
  endif
endforeach

profiles = configure_file(output: 'course-profiles.c', capture: true,
  command: ['sh', files('build-aux/embed-profiles.sh')])
posix = declare_dependency(compile_args: ['-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE'])
io = static_library('sprq-io', io_sources, profiles, dependencies: [needs, posix], kwargs: settings)
sprq_io_dep = declare_dependency(version: version, dependencies: sprq_dep, link_with: io)
meson.override_dependency('sprq-io', sprq_io_dep)
