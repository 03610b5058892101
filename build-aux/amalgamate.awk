# Makes the single header from the core's files, as mk/ lists them. build-aux/single-header runs it.
#
# A project header is pasted where it is first included, and an .inc file every time.

function locate(name,    folders, i, path, line) {
    split("include lib", folders)
    for (i = 1; i <= 2; i++) {
        path = root "/" folders[i] "/" name
        if (path in pasted && name !~ /\.inc$/)
            return path
        if ((getline line < path) >= 0) {
            close(path)
            return path
        }
    }
    print "amalgamate: cannot find " name > "/dev/stderr"
    exit 1
}

function paste(path,    line, words) {
    if (path in pasted && path !~ /\.inc$/)
        return
    pasted[path] = 1
    while ((getline line < path) > 0) {
        split(line, words, /[ "(]+/)
        if (line ~ /^#define SPRQI_KERNELS "/)
            kernels = words[3]
        if (line ~ /^#include "/) {
            paste(locate(words[2]))
        } else if (line == "#include SPRQI_KERNELS") {
            paste(locate(kernels))
        } else {
            if (private && words[1] == "#define" && words[2] !~ /^SPRQI?_/ && !(words[2] in known))
                macros[known[words[2]] = ++macro_count] = words[2]
            print line
        }
    }
    close(path)
}

# Pastes the files that match a pattern, in the order of Makefile.am and its fragments.
function paste_listed(makefile, pattern,    line, words, count, i) {
    while ((getline line < (root "/" makefile)) > 0) {
        count = split(line, words)
        if (words[1] == "include")
            paste_listed(words[2], pattern)
        else if (makefile ~ /^mk\//)
            for (i = 1; i <= count; i++)
                if (words[i] ~ pattern && words[i] !~ /^lib\/io\//)
                    paste(root "/" words[i])
    }
    close(root "/" makefile)
}

BEGIN {
    print "/* libsprq: retro sprite and tile graphics, as a single header. MIT licence."
    print " *"
    print " * In one C11 or C++17 file, compiled with optimisation, write"
    print " *     #define SPRQ_IMPLEMENTATION"
    print " *     #include \"sprq.h\""
    print " * and elsewhere include it plainly. It needs no flags, and nothing but libc."
    print " * A program of one file can also define SPRQ_STATIC, and compile only what it calls."
    print " *"
    print " * Before the implementation you may define SPRQ_CALLOC, SPRQ_REALLOC and SPRQ_FREE to"
    print " * replace the allocator, and SPRQ_USE_SIMDE to add the simde tier from SIMDe's headers."
    print " *"
    print " * Generated from include/ and lib/: edit those. */"
    print "#if defined(SPRQ_STATIC) && (defined(__GNUC__) || defined(__clang__))"
    print "#define SPRQ_API static __attribute__((unused))"
    print "#elif defined(SPRQ_STATIC)"
    print "#define SPRQ_API static"
    print "#endif"
    paste_listed("Makefile.am", "^include/sprq/[^/]*[.]h$")

    print "#if defined(SPRQ_IMPLEMENTATION) && !defined(SPRQI_IMPLEMENTED)"
    print "#define SPRQI_IMPLEMENTED"
    print "#define SPRQI_PRIVATE static"
    print "#if defined(__GNUC__) || defined(__clang__)"
    print "#pragma GCC diagnostic push"
    print "#pragma GCC diagnostic ignored \"-Wunused-function\" /* those that only libsprq-io calls */"
    print "#if defined(__cplusplus)"
    print "/* Initialisers name their fields and leave out zeros, which C++ allows from C++20. */"
    print "#pragma GCC diagnostic ignored \"-Wpragmas\""
    print "#if defined(__clang__)"
    print "#pragma GCC diagnostic ignored \"-Wunknown-warning-option\""
    print "#pragma GCC diagnostic ignored \"-Wc++20-designator\""
    print "#pragma GCC diagnostic ignored \"-Wmissing-designated-field-initializers\""
    print "#else"
    print "#pragma GCC diagnostic ignored \"-Wpedantic\""
    print "#pragma GCC diagnostic ignored \"-Wc++20-extensions\""
    print "/* g++ 12 warns about its own AVX-512 headers. */"
    print "#pragma GCC diagnostic ignored \"-Wmaybe-uninitialized\""
    print "#pragma GCC diagnostic ignored \"-Wuninitialized\""
    print "#endif"
    print "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\""
    print "#endif"
    print "#endif"
    private = 1
    paste_listed("Makefile.am", "^lib/.*[.]c$")
    for (i = 1; i <= macro_count; i++)
        print "#undef " macros[i]
    print "#if defined(__GNUC__) || defined(__clang__)"
    print "#pragma GCC diagnostic pop"
    print "#endif"
    print "#endif"
    exit
}
