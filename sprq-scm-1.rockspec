rockspec_format = "3.0"
package = "sprq"
version = "scm-1"
source = { url = "git+file://." }

description = {
    summary = "Retro sprite and tile graphics",
    detailed = "Sprite queues, sprite tables, tile maps, codecs and a scanline compositor.",
    license = "MIT",
}

dependencies = { "lua >= 5.1, < 5.5" }

-- It needs a C compiler, GNU make, SWIG and Python 3. The calls that use files are built if
-- pkg-config finds libpng, libdeflate, jansson, expat, zlib and zstd.
-- It runs a job for each processor, unless MAKEFLAGS is set.
build = {
    type = "command",
    build_command = [[
        rm -rf build/rock && mkdir -p build/rock &&
        MAKEFLAGS="${MAKEFLAGS--j`nproc || echo 1`}" \
        $(MAKE) -s -C build/rock -f ../../bindings/lua/module.mk top=../.. \
            CC='$(CC)' CFLAGS='$(CFLAGS)' LIBFLAG='$(LIBFLAG)' LUA_INCDIR='$(LUA_INCDIR)'
    ]],
    install = {
        lua = { sprq = "bindings/lua/sprq.lua" },
        lib = { ["sprq.core"] = "build/rock/sprq/core.so" },
    },
    copy_directories = {},
}
