# For FetchContent and add_subdirectory: the static libraries sprq::sprq and, where the libraries
# that it needs are found, sprq::io. To install libsprq, use Autotools; see docs/installing.md.
cmake_minimum_required(VERSION 3.19...4.0)
project(sprq C)
option(SPRQ_IO "Build sprq::io if the libraries that it needs are found" ON)

# The fragments in mk/ list the sources and headers.
file(GLOB fragments CONFIGURE_DEPENDS mk/*.mk)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${fragments})
set(listed "")
foreach(fragment IN LISTS fragments)
  file(READ "${fragment}" text)
  string(APPEND listed "${text}")
endforeach()
string(REGEX MATCHALL "lib/[a-z0-9_/]+\\.c" core_sources "${listed}")
string(REGEX MATCHALL "lib/io/[a-z0-9_/]+\\.c" io_sources "${listed}")
list(REMOVE_ITEM core_sources ${io_sources})

# Writes a header that includes those in a folder, after any further arguments.
function(sprq_gather header folder)
  string(REGEX MATCHALL "include/${folder}/[a-z0-9_]+\\.h" headers "${listed}")
  list(PREPEND headers ${ARGN})
  list(TRANSFORM headers REPLACE "^include/(.+)" "#include \"\\1\"")
  list(JOIN headers "\n" includes)
  file(CONFIGURE OUTPUT ${header} CONTENT "${includes}\n")
endfunction()

function(sprq_add_library name alias)
  add_library(${name} STATIC ${ARGN})
  add_library(${alias} ALIAS ${name})
  set_target_properties(${name} PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PUBLIC include "${PROJECT_BINARY_DIR}/include" PRIVATE lib)
  # Without optimisation the vector code is slower than plain C.
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE $<$<CONFIG:,Debug>:-O2>)
  endif()
endfunction()

sprq_gather(include/sprq/sprq.h sprq)
sprq_add_library(sprq sprq::sprq ${core_sources})

if(SPRQ_IO AND UNIX)
  file(STRINGS build-aux/io-packages.txt packages)
  separate_arguments(packages)
  find_package(GIF 5 QUIET)
  find_package(Iconv QUIET)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(sprq_io_needs QUIET IMPORTED_TARGET ${packages})
  endif()
  if(NOT sprq_io_needs_FOUND OR NOT GIF_FOUND OR NOT Iconv_FOUND)
    message(STATUS "Leaving out sprq::io, which needs pkg-config, giflib, iconv and: ${packages}")
    return()
  endif()
  sprq_gather(include/sprq/io.h sprq/io include/sprq/sprq.h)
  file(GLOB profiles CONFIGURE_DEPENDS data/courses/*.json)
  add_custom_command(OUTPUT course-profiles.c DEPENDS ${profiles} VERBATIM
    COMMAND sh "${PROJECT_SOURCE_DIR}/build-aux/embed-profiles.sh" > course-profiles.c)
  sprq_add_library(sprq-io sprq::io ${io_sources} "${PROJECT_BINARY_DIR}/course-profiles.c")
  target_compile_definitions(sprq-io PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE)
  target_link_libraries(sprq-io PUBLIC sprq PRIVATE PkgConfig::sprq_io_needs GIF::GIF Iconv::Iconv m)
endif()
