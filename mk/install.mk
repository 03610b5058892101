# What is installed beside the libraries, and what else the tarball carries.

EXTRA_DIST += .ci/run .clang-format .clang-tidy .gitattributes .gitignore CMakeLists.txt LICENSE \
	docs meson.build pytest.ini ruff.toml run build-aux/abi build-aux/amalgamate.awk \
	build-aux/gathered.h.in build-aux/in-debian.sh build-aux/io-packages.txt build-aux/lint \
	build-aux/nes_palette.py build-aux/newest-libraries.sh build-aux/requirements.txt \
	build-aux/single-header build-aux/test-steps.sh \
	$(call tree,*.md include/*/meson.build build-aux/generate/*.py)

dist_man1_MANS = $(call tree,man/*.1)
dist_man3_MANS = $(call tree,man/*.3)

# A link for each function, so that `man sprq_queue_push` finds its page.
function_pages = cd $(srcdir)/man && $(AWK) '/^\.Nm sprq_/ { print FILENAME, $$2 ".3" }' *.3

install-data-hook:
	$(AM_V_at)($(function_pages)) | while read -r page link; do \
		ln -sf "$$page" "$(DESTDIR)$(man3dir)/$$link" || exit; done
uninstall-hook:
	$(AM_V_at)($(function_pages)) | while read -r page link; do \
		rm -f "$(DESTDIR)$(man3dir)/$$link"; done

# Made here and not by configure, which would leave ${prefix} in the folders.
cmakedir = $(libdir)/cmake/sprq
cmake_DATA = sprq-config.cmake sprq-config-version.cmake
EXTRA_DIST += build-aux/sprq-config.cmake.in build-aux/sprq-config-version.cmake.in
CLEANFILES += $(cmake_DATA)

$(cmake_DATA): %: build-aux/%.in Makefile
	$(AM_V_GEN)sed -e 's|[@]libdir@|$(libdir)|' -e 's|[@]includedir@|$(includedir)|' \
		-e 's|[@]VERSION@|$(VERSION)|' -e 's|[@]IO_PACKAGES@|$(IO_PACKAGES)|' \
		-e 's|[@]ICONV_LIBS@|$(ICONV_LIBS)|' $< > $@
