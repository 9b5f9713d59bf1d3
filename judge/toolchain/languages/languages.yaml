# The languages that the judge knows. docs/languages.md explains every key and placeholder.
# The order settles ties in a folder of several languages, as problemtools' priorities do.
# The rows after python2 yield their suffixes to all others, and are in alphabetical order.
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
    # Before glibc 2.34, threads need all of libpthread. The linker warns of calls such as dlopen.
    static_flags: [-x, assembler, .padding.s,
                   -static, "-Wl,--whole-archive,-lpthread,--no-whole-archive",
                   "-Wl,--fatal-warnings,--no-demangle,--cref,-Map=.link-map"]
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
    # As for C++.
    static_flags: [-x, assembler, .padding.s,
                   -static, "-Wl,--whole-archive,-lpthread,--no-whole-archive",
                   "-Wl,--fatal-warnings,--no-demangle,--cref,-Map=.link-map"]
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
              "-J-Xmx{heap_mib}m", -J-Xss64m, "{precompiled}", "{flags}", -encoding, UTF-8, -proc:none,
              -cp, ".:*", -d, ., -sourcepath, "", "{sources}"]
    # From Java 13, the classes that javac loads for this source can be kept in an archive.
    precompile_source: |
      import java.io.*;
      import java.util.*;
      public class Main {
          enum Side { LEFT }
          static class Edge implements Comparable<Edge> {
              public int compareTo(Edge other) { return 0; }
          }
          public static void main(String[] words) throws IOException {
              List<long[]> rows = new ArrayList<>();
              try (Scanner in = new Scanner(System.in)) { rows.add(new long[] {in.nextInt(), 1L}); }
              rows.sort((a, b) -> a[0] < b[0] ? -1 : 1);
              for (long[] row : rows) switch (Side.LEFT) { default: row[0] *= 2.5; }
              rows.forEach(System.out::println);
              System.out.printf("%d" + rows + 'a', rows.size());
          }
      }
    precompile: ["{compiler}", -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-Xmx512m,
                 -J-XX:ArchiveClassesAtExit=javac.jsa, -proc:none, -cp, ".:*", -d, ., Main.java]
    precompiled_flags: ["-J-XX:SharedArchiveFile={folder}/javac.jsa", -J-Xshare:auto, -J-Xlog:disable]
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

  bash:
    name: Bash
    extensions: [.sh]
    tools: {interpreter: [bash]}
    install: apt-get install bash
    single_file: main.sh
    entry_points: [main.sh]
    # Any line that names a script, since `.` is no word.
    imports: [source, sh]
    # A script may turn extglob on, which a mere reading of it does not do.
    compile: ["{interpreter}", -O, extglob, -n, "{entry}"]
    run: ["{interpreter}", "{folder}/{entry}"]
    needs_child_processes: true
    out_of_memory: ["xmalloc: ", "xrealloc: "]
    # Not every complaint of the shell's, since `[` makes one of a contestant's bad number.
    crash_signs:
      - "/{any}: line {any}: command not found"
      - "/{any}: line {any}: No such file or directory"
      - "/{any}: line {any}: unbound variable"
      - "/{any}: line {any}: parameter null or not set"
      - "/{any}: line {any}: bad substitution"
      - "/{any}: line {any}: division by 0"
      - "Traceback (most recent call last):"
    example: echo ok

  csharp:
    name: C#
    extensions: [.cs]
    tools: {compiler: [mcs], runtime: [mono]}
    expose: [/etc/mono]
    install: apt-get install mono-mcs
    # Mono would warn on standard output that it cannot set a thread's priority. It would also share
    # memory with other processes, and start a debugger after a crash.
    environment: [MONO_LOG_DEST=/dev/null, MONO_DISABLE_SHARED_AREA=1, MONO_DEBUG=no-gdb-backtrace]
    flags: [-optimize+, -unsafe, -langversion:latest, -define:ONLINE_JUDGE]
    compile: ["{compiler}", -codepage:utf8, -r:System.Numerics, "{flags}", -out:program.exe, "{sources}"]
    run_environment: ["MONO_GC_PARAMS=soft-heap-limit={heap_mib}m"]
    run: ["{runtime}", "{folder}/program.exe"]
    out_of_memory: [System.OutOfMemoryException]
    crash_signs: ["Unhandled Exception:"]
    example: 'class Program { static void Main() { System.Console.WriteLine("ok"); } }'

  haskell:
    name: Haskell
    extensions: [.hs]
    tools: {compiler: [ghc], linker: [gcc, cc, clang]}
    expose: [/var/lib/ghc]
    install: apt-get install ghc
    single_file: Main.hs
    entry_points: [Main.hs]
    imports: [import]
    main_guards: ["main ="]
    flags: [-O2, -DONLINE_JUDGE]
    # GHC takes only one module Main, so other programs are left out. With `ignore`, the runtime
    # reads GHCRTS but leaves the program's arguments alone.
    compile:
      - /bin/sh
      - -c
      - |
        for word; do
          shift
          case $word in *.hs)
            [ "$word" != "$0" ] && grep -q '^module\b' "$word" &&
              ! grep -q '^module  *Main\b' "$word" || continue
          esac
          set -- "$@" "$word"
        done
        exec "$@" -v0 -rtsopts=ignore -outputdir .objects -o program "$0"
      - "{entry}"
      - "{compiler}"
      - "{flags}"
      - "{sources}"
    # Past 30% of the limit the collector compacts the heap, and no longer copies it. -M is ten times
    # the limit, since the runtime also counts room that it never touches.
    run_environment: ["GHCRTS=-M{memory_mib}0m -c3"]
    run: ["{folder}/program"]
    out_of_memory: ["program: Heap exhausted", "program: heap overflow", "program: out of memory",
                    "program: Out of memory"]
    crash_signs: ["program: "]
    example: main = putStrLn "ok"

  lua:
    name: Lua
    extensions: [.lua]
    tools: {interpreter: [lua5.4, lua]}
    version: [-v]
    install: apt-get install lua5.4
    single_file: main.lua
    entry_points: [main.lua]
    imports: [require, dofile]
    compile:
      - "{interpreter}"
      - -e
      - |
        for _, name in ipairs(arg) do
          local chunk, mistake = loadfile(name, "t")
          if not chunk then io.stderr:write(mistake, "\n") os.exit(1) end
        end
      - /dev/null
      - "{sources}"
    compile_only_checks: true
    run_environment: ["LUA_PATH={folder}/?.lua;{folder}/?/init.lua;;"]
    run: ["{interpreter}", "{folder}/{entry}"]
    out_of_memory: [": not enough memory"]
    crash_signs: ["stack traceback:"]
    example: print("ok")

  ocaml:
    name: OCaml
    extensions: [.ml]
    tools: {compiler: [ocamlopt], sorter: [ocamldep], linker: [gcc, cc, clang]}
    version: [-version]
    install: apt-get install ocaml
    # Under its own name, a lone list.ml would hide the standard module.
    single_file: main.ml
    flags: [-O3, -w, -a]
    # A module must come after those that it uses.
    compile:
      - /bin/sh
      - -c
      - |
        set -f; IFS='
        '
        folders=$(find . -type d -exec printf '%s\n' -I '{}' ';')
        files=$("$0" $folders -sort $(find . -name '*.ml' -o -name '*.mli' | sort)) || exit
        exec "$@" $folders $(printf %s "$files" | sed 's/\(\.mli\?\) /\1\n/g; s/\\ / /g')
      - "{sorter}"
      - "{compiler}"
      - "{flags}"
      - -o
      - program
      - -I
      - +str
      - -I
      - +unix
      - str.cmxa
      - unix.cmxa
    run: ["{folder}/program"]
    out_of_memory: ["Fatal error: exception Out_of_memory", "Fatal error: exception Out of memory",
                    "Fatal error: out of memory"]
    crash_signs: ["Fatal error: "]
    example: let () = print_endline "ok"

  perl:
    name: Perl
    extensions: [.pl, .pm]
    tools: {interpreter: [perl]}
    version: [-e, 'print "Perl $^V"']
    locate: [-MConfig, -le, "print for $^X, $Config{prefixexp}"]
    expose: [/etc/perl, /usr/share/perl, /usr/share/perl5, /usr/local/share/perl]
    install: apt-get install perl
    single_file: main.pl
    entry_points: [main.pl]
    imports: [use, require, do]
    # Perl says "syntax OK" of every sound source. Its check also runs `BEGIN` and `use`, which may
    # fail for want of the input. Only a real run can judge those.
    compile:
      - /bin/sh
      - -c
      - |
        said=$("$0" -I. -c "$1" 2>&1) && exit
        case $said in
          *"syntax error"* | *"Can't locate"* | *" is not exported"* | *" required--"*) ;;
          *"BEGIN failed--"* | *"CHECK failed--"* | *"syntax OK" | "") exit 0 ;;
        esac
        printf '%s\n' "$said"
        exit 1
      - "{interpreter}"
      - "{entry}"
    run_environment: [PERL_HASH_SEED=0]
    # `die` prints only its own text, and exits with errno, which can equal a checker's verdict.
    # -M runs code before the script. It must start with something to `use`, here Perl 5.
    jury_flags: ['-M5; $SIG{__DIE__} = sub { print STDERR "\nUncaught exception:\n" if !($^S // 1) }']
    run: ["{interpreter}", "{flags}", "-I{folder}", "{folder}/{entry}"]
    out_of_memory: ["Out of memory!", "Out of memory during ", "Out of memory in "]
    crash_signs: ["Uncaught exception:", BEGIN failed--]
    example: print "ok\n";

  php:
    name: PHP
    extensions: [.php]
    tools: {interpreter: [php]}
    locate: [-r, "echo PHP_BINARY;"]
    # The settings load the extensions, such as ctype and bcmath.
    expose: [/etc/php, /etc/php.ini, /etc/php.d, /usr/local/etc/php, /usr/share/zoneinfo]
    install: apt-get install php-cli php-bcmath php-gmp php-mbstring
    single_file: main.php
    entry_points: [main.php]
    imports: [require, require_once, include, include_once]
    environment: [OPENSSL_CONF=/dev/null]
    compile:
      - /bin/sh
      - -c
      - >-
        for file; do "$0" -n -d memory_limit=-1 -d display_errors=stderr -d log_errors=0 -l "$file"
        >/dev/null || exit; done
      - "{interpreter}"
      - "{sources}"
    compile_only_checks: true
    # Left to the host's settings, a warning or a source that opens with `<?` could become output.
    run: ["{interpreter}", -d, memory_limit=-1, -d, display_errors=stderr, -d, log_errors=0,
          -d, short_open_tag=1, -d, opcache.enable_cli=0, -d, xdebug.mode=off, "{folder}/{entry}"]
    out_of_memory: ["Fatal error: Out of memory", "Fatal error: Allowed memory size",
                    "mmap() failed: [12]"]
    crash_signs: ["Fatal error: "]
    example: <?php echo "ok\n";

  ruby:
    name: Ruby
    extensions: [.rb]
    tools: {interpreter: [ruby]}
    locate: [--disable-gems, -rrbconfig, -e, "puts RbConfig.ruby"]
    expose: [/usr/share/rubygems-integration, /var/lib/gems]
    install: apt-get install ruby
    # Under its own name, a lone prime.rb would hide the standard library.
    single_file: main.rb
    entry_points: [main.rb]
    imports: [require, require_relative, load]
    main_guards: [__FILE__]
    compile:
      - "{interpreter}"
      - --disable-gems
      - -e
      - |
        begin
          ARGV.each { |name| RubyVM::InstructionSequence.compile_file(name) }
        rescue SyntaxError => mistake
          abort mistake.message
        end
      - "{sources}"
    compile_only_checks: true
    # Left alone, Ruby recurses about 10,000 deep, and lets 128 MiB of old garbage pile up.
    run_environment: ["RUBY_THREAD_VM_STACK_SIZE={stack_kib}000",
                      "RUBY_GC_OLDMALLOC_LIMIT_MAX={slack_mib}000000"]
    run: ["{interpreter}", "-I{folder}", "{folder}/{entry}"]
    out_of_memory: [failed to allocate memory]
    crash_signs: ["/{any}:in ", "\tfrom {any}:in ", "/{any}.rb: {any}Error)"]
    example: puts "ok"

  typescript:
    name: TypeScript
    extensions: [.ts]
    tools: {runtime: [node, nodejs], compiler: [tsc]}
    locate: [-p, process.execPath]
    expose: [/usr/share/nodejs]
    install: apt-get install nodejs node-typescript
    single_file: main.ts
    entry_points: [main.ts]
    imports: [require, import, from]
    main_guards: [require.main]
    environment: [OPENSSL_CONF=/dev/null]
    # From ES2022, a field's first value cannot use the constructor's parameters.
    flags: [--target, es2021, --module, commonjs, --esModuleInterop, --experimentalDecorators]
    # Whether types check depends on the declarations that a host has, so that is done only if the
    # flags ask. `a.ts` becomes `a.ts.js`, which Node also finds as `a.ts`, and through `a.js`.
    compile:
      - "{runtime}"
      - -e
      - |
        const [tsc, ...words] = process.argv.slice(1);
        const ts = require(path.join(fs.realpathSync(tsc), "../../lib/typescript.js"));
        const stopAt = (mistakes) => {
          if (mistakes.length === 0) return;
          console.error(ts.formatDiagnostics(mistakes, ts.createCompilerHost({})).trim());
          process.exit(1);
        };
        const { options, fileNames, errors } = ts.parseCommandLine(words);
        stopAt(errors);
        const checks = options.noEmitOnError;
        const program = ts.createProgram(
          fileNames.concat(ts.sys.readDirectory(".", [".d.ts"], ["node_modules"])),
          { ...options, outDir: undefined, declaration: false, sourceMap: false, inlineSourceMap: true,
            ...(checks ? {} : { noLib: true, types: [] }) });
        stopAt(program.getSyntacticDiagnostics());
        const made = [];
        stopAt(program.emit(undefined, (name, text) => made.push([name, text])).diagnostics);
        process.on("uncaughtException", (error) => {
          console.error(error.stack.split("\n    at ")[0]);
          process.exit(1);
        });
        fs.rmSync("package.json", { force: true });
        for (const [name, text] of made) {
          const source = name.replace(/js$/, "ts");
          // Node's parser finds what the compiler leaves to its checker, such as a name declared twice.
          vm.compileFunction(text.replace(/^#!/, "//"), [], { filename: name });
          fs.rmSync(source, { force: true });
          fs.writeFileSync(source + ".js", text);
          const target = JSON.stringify("./" + path.basename(source) + ".js");
          fs.writeFileSync(name, source === path.normalize(fileNames[0]) ?
            "module.exports = require(" + target + ");" : text);
        }
      - "{compiler}"
      - "{flags}"
      - "{entry}"
      - "{sources}"
    run: ["{runtime}", "--max-old-space-size={heap_mib}", --max-semi-space-size=8,
          "--stack-size={stack_kib}", --enable-source-maps, "{folder}/{entry}.js"]
    out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed,
                    Fatal JavaScript out of memory, Fatal JavaScript invalid size error]
    crash_signs: ["    at "]
    traces: node
    example: 'export {}; declare const console: any; console.log("ok");'
