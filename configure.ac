AC_PREREQ([2.69])
AC_INIT([libsprq],
        m4_esyscmd_s([sed -n 's/^#define SPRQ_VERSION "\(.*\)"/\1/p' include/sprq/base.h]))
AC_CONFIG_SRCDIR([include/sprq/base.h])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects nostdinc tar-ustar -Wall -Wno-override -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
LT_INIT([pic-only win32-dll])
# A DLL's objects differ from the static library's, but elsewhere the same ones serve both.
AS_CASE([$enable_shared-$host_os], [*-mingw*|*-cygwin*], [],
        [yes-*], [COMPILE_ONCE=--tag=disable-static])
AC_SUBST([COMPILE_ONCE])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_ARG_ENABLE([io],
  [AS_HELP_STRING([--disable-io], [build only the core, without libsprq-io and the command])],
  [], [enable_io=yes])
AC_SUBST([IO_PACKAGES], [$(cat "$srcdir/build-aux/io-packages.txt")])
AC_SUBST([CONFIG_STATUS_DEPENDENCIES], ['$(top_srcdir)/build-aux/io-packages.txt'])
AS_IF([test "$enable_io" = yes],
  [PKG_CHECK_MODULES([IO], [$IO_PACKAGES])
   # Not every system has a pkg-config file for giflib.
   AC_CHECK_LIB([gif], [GifErrorString], [IO_LIBS="$IO_LIBS -lgif"],
     [AC_MSG_ERROR([libsprq-io needs giflib 5 or later; --disable-io builds the core alone])])
   # iconv may be a library of its own, as on macOS, whose header may rename the functions.
   AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[return !iconv_open("", "");]])], [],
     [ICONV_LIBS=-liconv IO_LIBS="$IO_LIBS -liconv"])])
AC_SUBST([ICONV_LIBS])
AM_CONDITIONAL([WITH_IO], [test "$enable_io" = yes])

AC_ARG_ENABLE([static-command],
  [AS_HELP_STRING([--enable-static-command], [link the command statically, so that it starts sooner])])
AS_IF([test "$enable_static_command" = yes],
  [COMMAND_LDFLAGS="-all-static" COMMAND_LIBS=$($PKG_CONFIG --static --libs $IO_PACKAGES)])
AC_SUBST([COMMAND_LDFLAGS])
AC_SUBST([COMMAND_LIBS])

AC_ARG_ENABLE([emulated-tiers],
  [AS_HELP_STRING([--enable-emulated-tiers],
                  [for testing: build avx512, neon and simde on SIMDe, so that any CPU runs them])])
AS_IF([test "$enable_emulated_tiers" = yes],
  [AC_CHECK_HEADER([simde/simde-common.h], [], [AC_MSG_ERROR([emulated tiers need SIMDe])])
   TIER_FLAGS="-DSPRQ_EMULATE_TIERS -Wno-psabi"],
  [AS_CASE([$host_cpu], [x86_64|i?86|aarch64|arm64], [],
           [AC_CHECK_HEADER([simde/simde-common.h], [TIER_FLAGS=-DSPRQ_USE_SIMDE])])])
AC_SUBST([TIER_FLAGS])

# On ELF systems, exports carry versions, and calls within a library skip the PLT.
AC_MSG_CHECKING([whether the linker takes version scripts])
echo 'A { local: none; };' > conftest.map
plain_LDFLAGS=$LDFLAGS
LDFLAGS="$LDFLAGS -Wl,--version-script=conftest.map -Wl,-Bsymbolic-functions"
AC_LINK_IFELSE([AC_LANG_PROGRAM([], [[
#ifndef __ELF__
#error
#endif
]])], [have_symbol_maps=yes DIRECT_CALL_CFLAGS=-fno-semantic-interposition], [have_symbol_maps=no])
LDFLAGS=$plain_LDFLAGS
AC_MSG_RESULT([$have_symbol_maps])
AC_SUBST([DIRECT_CALL_CFLAGS])
AM_CONDITIONAL([WITH_SYMBOL_MAPS], [test "$have_symbol_maps" = yes])

# Only tests, examples and benchmarks use these.
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes], [have_check=no])
PKG_CHECK_MODULES([SDL2], [sdl2], [have_sdl2=yes], [have_sdl2=no])
PKG_CHECK_MODULES([PIXMAN], [pixman-1], [have_pixman=yes], [have_pixman=no])
AC_CHECK_HEADER([mgba/core/core.h], [have_mgba=yes], [have_mgba=no])
AC_CHECK_PROG([CL65], [cl65], [cl65])
AM_CONDITIONAL([WITH_CHECK], [test "$have_check" = yes])
AM_CONDITIONAL([WITH_SDL2], [test "$have_sdl2" = yes])
AM_CONDITIONAL([WITH_PIXMAN], [test "$have_pixman" = yes])
AM_CONDITIONAL([WITH_MGBA], [test "$have_mgba" = yes])
AM_CONDITIONAL([WITH_CC65], [test -n "$CL65"])

AC_CONFIG_FILES([Makefile sprq.pc:build-aux/sprq.pc.in sprq-io.pc:build-aux/sprq-io.pc.in])
AC_OUTPUT
