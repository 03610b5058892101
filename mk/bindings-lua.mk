# The Lua module for tests and benchmarks, in lua/5.1 and lua/5.4. LuaJIT loads the one for 5.1.
# Users install it with LuaRocks instead.

lua_modules = lua-5.1 lua-5.4
lua_libraries = $(abs_builddir)/.libs/libsprq-io.so $(abs_builddir)/.libs/libsprq.so \
	$(abs_builddir)/.libs/libbase.a
lua_link = -shared -Wl,-rpath,$(abs_builddir)/.libs
lua_include = $$($(PKG_CONFIG) --cflags-only-I lua$* | sed 's/^-I//; s/ *$$//')

.PHONY: lua $(lua_modules)
lua: $(lua_modules)
$(lua_modules): lua-%: libsprq.la libsprq-io.la
	@$(MKDIR_P) lua/$* && cp $(srcdir)/bindings/lua/sprq.lua lua/$*/
	$(AM_V_GEN)$(MAKE) -s -C lua/$* -f $(abs_srcdir)/bindings/lua/module.mk top=$(abs_srcdir) \
		CC='$(CC)' CFLAGS='-O2 -Wall -Wextra' LIBFLAG='$(lua_link)' library='$(lua_libraries)' \
		LUA_INCDIR="$(lua_include)"

test_programs += lua
CLEANFILES += lua/*/*.* lua/*/sprq/core.so

EXTRA_DIST += .luacheckrc sprq-scm-1.rockspec $(call tree,bindings/lua/*.*)
