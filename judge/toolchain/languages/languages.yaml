# The languages that the judge knows. docs/languages.md explains every key and placeholder.
# The order settles ties in a folder of several languages, as problemtools' priorities do.
# A row is parsed only when it is needed, so keep `extensions` on one line and use no anchors.
version: 1
languages:
  cpp:
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    tools: {compiler: [g++, clang++]}
    install: apt-get install g++
    flags: [-std=gnu++20, -O2, -pipe, -pthread, -DONLINE_JUDGE]
    # The checker library needs it, whatever standard a contest sets for submissions.
    jury_flags: [-std=gnu++20]
    compile: ["{compiler}", "{flags}", "{precompiled}", "-I{library}", -o, program, -x, c++, "{sources}"]
    common_header: bits/stdc++.h
    precompile: ["{compiler}", "{flags}", -x, c++-header, bits/stdc++.h]
    run: ["{folder}/program"]
    out_of_memory: ["instance of 'std::bad_alloc'", "Sanitizer: allocation-size-too-big",
                    "Sanitizer: out-of-memory"]
    # The search for leaks needs ptrace, which the sandbox forbids.
    run_environment: [ASAN_OPTIONS=detect_leaks=0]
    traces: sanitizer
    # At a random address, a program can collide with the memory that older sanitizers reserve.
    debug_flags: [-g, -Og, -fno-omit-frame-pointer, "-fsanitize=address,undefined",
                  -fno-sanitize-recover=all, -fno-pie, -no-pie, -D_GLIBCXX_ASSERTIONS]
    debug_environment: ["ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0",
                        UBSAN_OPTIONS=print_stacktrace=1]
    example: "#include <iostream>\nint main() { std::cout << \"ok\"; }"

  cpp11:
    variant_of: cpp
    name: C++11
    more_flags: [-std=gnu++11]
    jury_flags: []

  cpp14:
    variant_of: cpp
    name: C++14
    more_flags: [-std=gnu++14]
    jury_flags: []

  cpp17:
    variant_of: cpp
    name: C++17
    more_flags: [-std=gnu++17]
    jury_flags: []

  cpp23:
    variant_of: cpp
    name: C++23
    more_flags: [-std=gnu++2b]
    jury_flags: []

  c:
    name: C
    extensions: [.c]
    tools: {compiler: [gcc, clang]}
    install: apt-get install gcc libc6-dev
    flags: [-std=gnu17, -O2, -pipe, -pthread, -DONLINE_JUDGE]
    compile: ["{compiler}", "{flags}", "-I{library}", -o, program, -x, c, "{sources}", -lm]
    run: ["{folder}/program"]
    out_of_memory: ["Sanitizer: allocation-size-too-big", "Sanitizer: out-of-memory"]
    # As for C++.
    run_environment: [ASAN_OPTIONS=detect_leaks=0]
    traces: sanitizer
    debug_flags: [-g, -Og, -fno-omit-frame-pointer, "-fsanitize=address,undefined",
                  -fno-sanitize-recover=all, -fno-pie, -no-pie]
    debug_environment: ["ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0",
                        UBSAN_OPTIONS=print_stacktrace=1]
    example: "#include <stdio.h>\nint main(void) { puts(\"ok\"); }"

  python3:
    name: Python 3
    extensions: [.py, .py3]
    tools: {interpreter: [python3]}
    locate: [-I, -c, "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"]
    install: apt-get install python3
    # Under its own name, a lone random.py would hide the standard module.
    single_file: main.py
    entry_points: [__main__.py, main.py]
    # Started as a file, __main__.py could not import its siblings through the package.
    package_files: [__init__.py, __main__.py]
    package_start: |
      import importlib.util, os, runpy, sys
      name = "{name}" if importlib.util.find_spec("{name}") is None else "_{name}"
      spec = importlib.util.spec_from_file_location(name, os.path.join(sys.path[0], "__init__.py"))
      sys.modules[name] = importlib.util.module_from_spec(spec)
      spec.loader.exec_module(sys.modules[name])
      runpy.run_module(name, run_name="__main__", alter_sys=True)
    imports: [import]
    main_guards: [__main__]
    # The cap on the digits of an integer guards servers, and would fail right programs.
    environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYTHONINTMAXSTRDIGITS=0]
    compile:
      - "{interpreter}"
      - -IS
      - -c
      - |
        import sys
        sys.tracebacklimit = 0
        if hasattr(sys, "set_int_max_str_digits"): sys.set_int_max_str_digits(0)
        for name in sys.argv[2:]: compile(open(name, "rb").read(), name, "exec")
        # CPython wants even the comments of its first file to be UTF-8, unless it is told otherwise.
        lines = open(sys.argv[1], "rb").readlines()
        if sys.implementation.name == "cpython" and b"coding" not in b"".join(lines[:2]):
            for number, line in enumerate(lines, 1):
                if line.decode(errors="ignore").encode() != line:
                    sys.exit(f"{sys.argv[1]}, line {number}: is not UTF-8. Save the file as UTF-8.")
      - "{entry}"
      - "{sources}"
    compile_only_checks: true
    run: ["{interpreter}", -B, "{folder}/{entry}"]
    out_of_memory: ["\nMemoryError"]
    crash_signs: ["Traceback (most recent call last):"]
    traces: python
    debug_environment: [PYTHONFAULTHANDLER=1]
    example: print("ok")

  pypy3:
    variant_of: python3
    name: PyPy 3
    tools: {interpreter: [pypy3]}
    install: apt-get install pypy3
    # Left alone, the collector sizes these by the host's cache and memory. PYPY_GC_MAX is no help:
    # it counts garbage against the program.
    run_environment: [PYPY_GC_NURSERY=4MB, "PYPY_GC_MAX_DELTA={slack_mib}MB"]

  java:
    name: Java
    extensions: [.java]
    tools: {compiler: [javac], runtime: [java]}
    version: [-version]
    expose: [/etc/java*]
    install: apt-get install default-jdk-headless
    classes: java
    single_file: Main.java
    entry_points: [Main.java]
    # Every source is named. Searching for more, javac rejects one that is outside its package's folder.
    compile: ["{compiler}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
              "-J-Xmx{heap_mib}m", -J-Xss64m, "{flags}", -encoding, UTF-8, -proc:none, -cp, ".:*", -d, .,
              -sourcepath, "", "{sources}"]
    # The JVM's own warnings would go to standard output. A small young generation leaves room for
    # one large array.
    run: ["{runtime}", -XX:+IgnoreUnrecognizedVMOptions, -Xlog:disable, -XX:+DisplayVMOutputToStderr,
          -XX:+UseSerialGC, -XX:NewRatio=7, -XX:-UsePerfData, "-Xms{heap_mib}m", "-Xmx{heap_mib}m",
          "-Xss{stack_kib}k", -Dfile.encoding=UTF-8, "-Djava.io.tmpdir={scratch}",
          -DONLINE_JUDGE=true, "{debug_arguments}", -cp, "{folder}:{folder}/*", "{class}"]
    out_of_memory: [java.lang.OutOfMemoryError]
    crash_signs: [Exception in thread, "Error: Main method", "Error: Could not find or load"]
    traces: jvm
    # With reserved pages, the JVM needs several times its stack's size to report an overflow.
    debug_arguments: [-ea, -XX:-OmitStackTraceInFastThrow, -XX:StackReservedPages=0]
    example: 'public class Main { public static void main(String[] a) { System.out.println("ok"); } }'

  rust:
    name: Rust
    extensions: [.rs]
    tools: {compiler: [rustc], linker: [cc, gcc, clang]}
    locate: [--print, sysroot]
    install: apt-get install rustc gcc
    entry_points: [main.rs]
    imports: [mod]
    main_guards: [fn main]
    flags: [--edition=2021, -O, -Cstrip=debuginfo]
    compile: ["{compiler}", "{flags}", "-Clinker={linker}", --crate-name=program, -o, program, "{entry}"]
    run: ["{folder}/program"]
    out_of_memory: ["memory allocation of "]
    traces: rust
    debug_flags: [-g, -Cstrip=none, -Cdebug-assertions=on, -Coverflow-checks=on]
    debug_environment: [RUST_BACKTRACE=1]
    example: 'fn main() { println!("ok"); }'

  javascript:
    name: JavaScript
    extensions: [.js]
    tools: {interpreter: [node, nodejs]}
    locate: [-p, process.execPath]
    expose: [/usr/share/nodejs]
    install: apt-get install nodejs
    single_file: main.js
    entry_points: [main.js]
    imports: [require, import, from]
    main_guards: [require.main]
    # Node stops if OpenSSL's settings exist but cannot be read, as under Landlock.
    environment: [OPENSSL_CONF=/dev/null]
    compile: ["{interpreter}", --check, "{entry}"]
    run: ["{interpreter}", "--max-old-space-size={heap_mib}", --max-semi-space-size=8,
          "--stack-size={stack_kib}", "{debug_arguments}", "{folder}/{entry}"]
    out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed,
                    Fatal JavaScript out of memory, Fatal JavaScript invalid size error]
    crash_signs: ["    at "]
    traces: node
    debug_arguments: [--trace-uncaught, --stack-trace-limit=50]
    example: console.log("ok");

  go:
    name: Go
    extensions: [.go]
    tools: {compiler: [go]}
    version: [version]
    locate: [env, GOROOT]
    expose: [/usr/share/go-*]
    install: apt-get install golang-go
    # Under its own name, a lone a_test.go would be passed over.
    single_file: main.go
    environment: [CGO_ENABLED=0, GOMAXPROCS=2, GOPROXY=off, GOTOOLCHAIN=local,
                  "GOCACHE={scratch}/.cache", "GOPATH={scratch}/.go"]
    # From 1.20 the standard library comes as source. Go must be able to write to its cache, so each
    # compilation gets one of its own, made of links.
    prepare:
      - /bin/sh
      - -c
      - >-
        "$0" build bufio bytes container/heap container/list fmt io io/ioutil log math math/big
        math/bits math/rand os regexp sort strconv strings time && rm -f .cache/trim.txt &&
        mv .cache cache
      - "{compiler}"
    # Go ignores a go.mod that lies in TMPDIR.
    compile: [/bin/sh, -c, 'cp -Rs "$0" .cache && mkdir .tmp && TMPDIR=$PWD/.tmp exec "$@"',
              "{folder}/cache", "{compiler}", build, "{flags}", -o, program, "{top_sources}"]
    run_environment: ["GOMEMLIMIT={heap_mib}MiB"]
    run: ["{folder}/program"]
    out_of_memory: ["fatal error: runtime: out of memory", "fatal error: out of memory",
                    "fatal error: runtime: cannot allocate memory"]
    crash_signs: ["panic: ", "fatal error: "]
    traces: go
    debug_flags: [-gcflags=-d=checkptr]
    example: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }"

  pascal:
    name: Pascal
    extensions: [.pas]
    tools: {compiler: [fpc]}
    version: [-iV]
    expose: [/etc/fpc*.cfg]
    install: apt-get install fp-compiler
    # Under its own name, a lone math.pas would hide the standard unit.
    single_file: main.pas
    entry_points: [main.pas]
    imports: [uses]
    main_guards: ["program "]
    flags: [-O2, -Sg, -XS, -dONLINE_JUDGE]
    compile: ["{compiler}", -l-, -v0ew, "{flags}", -FE., -oprogram, "{entry}"]
    run: ["{folder}/program"]
    out_of_memory: [Runtime error 203, EOutOfMemory]
    crash_signs: [Runtime error]
    traces: pascal
    debug_flags: [-O-, -gl, -Cr, -Co, -Ci, -Sa]
    example: begin writeln('ok') end.

  delphi:
    variant_of: pascal
    name: Delphi
    extensions: [.dpr, .pas]
    more_flags: [-Mdelphi]

  kotlin:
    name: Kotlin
    extensions: [.kt]
    tools: {compiler: [kotlinc], runtime: [java]}
    version: [-version]
    expose: [/etc/java*, /usr/share/java]
    install: micromamba install -c conda-forge kotlin, or for Kotlin 1.3, apt-get install kotlin
    classes: kotlin
    entry_points: [Main.kt]
    # conda's kotlinc finds the real one through CONDA_PREFIX.
    environment:
      - CONDA_PREFIX={prefix}
      - JAVACMD={runtime}
      - >-
        JAVA_OPTS=-Xmx{heap_mib}m -Xss64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
        -XX:-PrintWarnings -Dfile.encoding=UTF-8 -Djava.io.tmpdir={scratch} -Duser.home={scratch}
    compile: ["{compiler}", "{flags}", -include-runtime, -d, program.jar, "{sources}"]
    # As for Java. Before 1.8, -include-runtime leaves out two parts of the library.
    run: ["{runtime}", -XX:+IgnoreUnrecognizedVMOptions, -Xlog:disable, -XX:+DisplayVMOutputToStderr,
          -XX:+UseSerialGC, -XX:NewRatio=7, -XX:-UsePerfData, "-Xms{heap_mib}m", "-Xmx{heap_mib}m",
          "-Xss{stack_kib}k", -Dfile.encoding=UTF-8, "-Djava.io.tmpdir={scratch}",
          -DONLINE_JUDGE=true, "{debug_arguments}", -cp,
          "{folder}/program.jar:{prefix}/lib/kotlin-stdlib-jdk7.jar:{prefix}/lib/kotlin-stdlib-jdk8.jar",
          "{class}"]
    out_of_memory: [java.lang.OutOfMemoryError]
    crash_signs: [Exception in thread]
    traces: jvm
    debug_arguments: [-ea, -XX:-OmitStackTraceInFastThrow, -XX:StackReservedPages=0]
    example: 'fun main() { println("ok") }'

  python2:
    name: Python 2
    extensions: [.py2]
    tools: {interpreter: [python2, python2.7, pypy2, pypy]}
    locate: [-E, -s, -c, "import os, sys; print(os.path.realpath(sys.executable) + '\\n' + sys.prefix)"]
    install: micromamba install -c conda-forge python=2.7, or where it is packaged, apt-get install python2
    single_file: main.py
    entry_points: [__main__.py, main.py]
    imports: [import]
    main_guards: [__main__]
    environment: [PYTHONHASHSEED=0, PYTHONIOENCODING=utf-8]
    compile:
      - "{interpreter}"
      - -ESs
      - -c
      - |
        import sys
        sys.tracebacklimit = 0
        for name in sys.argv[1:]: compile(open(name, "U").read(), name, "exec")
      - "{sources}"
    compile_only_checks: true
    run: ["{interpreter}", -B, "{folder}/{entry}"]
    out_of_memory: ["\nMemoryError"]
    crash_signs: ["Traceback (most recent call last):"]
    traces: python
    example: print "ok"
