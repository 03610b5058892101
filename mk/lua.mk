# The Lua module for tests and benchmarks, in lua/5.1 and lua/5.4. LuaJIT loads the one for 5.1.
# Users install it with LuaRocks instead.

lua_modules = lua-5.1 lua-5.4
lua_baselines = lua/5.1/baseline.so lua/5.4/baseline.so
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

$(lua_baselines): lua/%/baseline.so: bench/lua_baseline.c bench/yardstick.c lua-%
	$(AM_V_CCLD)$(CC) $(AM_CPPFLAGS) -I"$(lua_include)" $(CFLAGS) -fPIC $(lua_link) \
		$(filter %.c,$^) $(lua_libraries) -o $@

test_programs += lua
bench_programs += $(lua_baselines)
bench_scripts += bench/lua.lua
CLEANFILES += lua/*/*.* lua/*/sprq/core.so

EXTRA_DIST += .luacheckrc sprq-scm-1.rockspec bench/lua_baseline.c \
	$(call tree,bindings/lua/*.* examples/lua/*.lua tests/lua/*.lua)
