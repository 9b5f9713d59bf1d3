# Judge0's ids for the languages that the judge has, and how Judge0 builds each.
#
#   language  The row of languages.yaml that gives the tools, and whatever is not said here
#   name      `*` stands for the version of this host's toolchain
#   file      What the source is saved as
#   compiled  If not, a syntax error shows only when it runs, and it takes no compiler options
#   flags     Come before the client's options. Judge0 optimises nothing unless it is asked to
#   compile, run
#             In place of the row's, where a client's options or programs would tell the difference
#   scripts   It needs no row. It gets the toolchains that its scripts name
- {ids: [43], language: bash, name: Plain Text, file: text.txt, scripts: true, run: [/bin/cat, text.txt]}

- ids: [44]
  language: bash
  name: Executable
  file: a.out
  scripts: true
  run: [/bin/bash, -c, 'exec ./a.out "$@"', run]

- {ids: [46], language: bash, name: Bash (*), file: script.sh}

- ids: [48, 49, 50, 75]
  language: c
  name: C (GCC *)
  file: main.c
  compiled: true
  # Options come before the source, where the linker would otherwise drop a library.
  flags: ["-Wl,--no-as-needed"]
  compile: ["{compiler}", "{flags}", main.c, -lm]
  run: [./a.out]

- {ids: [51], language: csharp, name: C# (Mono *), file: Main.cs, compiled: true, flags: []}

- ids: [52, 53, 54, 76]
  language: cpp
  name: C++ (GCC *)
  file: main.cpp
  compiled: true
  flags: ["-Wl,--no-as-needed"]
  compile: ["{compiler}", "{flags}", "{precompiled}", main.cpp]
  run: [./a.out]

- ids: [60]
  language: go
  name: Go (*)
  file: main.go
  compiled: true
  # languages.yaml explains the first three words.
  compile: [/bin/sh, -c, 'cp -Rs "$0" .cache && mkdir .tmp && TMPDIR=$PWD/.tmp exec "$@"',
            "{folder}/cache", "{compiler}", build, -o, main, "{flags}", main.go]
  run: [./main]

- {ids: [61], language: haskell, name: Haskell (GHC *), file: main.hs, compiled: true, flags: []}

# In Judge0, a runtime's heap may grow until the program is killed.
- ids: [62]
  language: java
  name: Java (OpenJDK *)
  file: Main.java
  compiled: true
  compile: ["{compiler}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
            "-J-Xmx{heap_mib}m", -encoding, UTF-8, "{flags}", Main.java]
  run: ["{runtime}", -XX:+IgnoreUnrecognizedVMOptions, -Xlog:disable, -XX:+DisplayVMOutputToStderr,
        -XX:+UseSerialGC, -XX:NewRatio=7, -XX:-UsePerfData, -Xms2m, "-Xmx{memory_mib}m", "-Xss{stack_kib}k",
        -Dfile.encoding=UTF-8, "-Djava.io.tmpdir={scratch}", Main]

- ids: [63]
  language: javascript
  name: JavaScript (Node.js *)
  file: script.js
  run: ["{interpreter}", "--max-old-space-size={memory_mib}", --max-semi-space-size=4,
        "--stack-size={stack_kib}", script.js]

- {ids: [64], language: lua, name: Lua (*), file: script.lua, compiled: true}

- ids: [65]
  language: ocaml
  name: OCaml (*)
  file: main.ml
  compiled: true
  flags: []
  compile: [/usr/bin/env, ocamlc, "{flags}", main.ml]
  run: [./a.out]

- {ids: [67], language: pascal, name: Pascal (FPC *), file: main.pas, compiled: true, flags: []}
- {ids: [68], language: php, name: PHP (*), file: script.php}
- {ids: [70], language: python2, name: Python (*), file: script.py}
- {ids: [71], language: python3, name: Python (*), file: script.py}
- {ids: [72], language: ruby, name: Ruby (*), file: script.rb}
- {ids: [73], language: rust, name: Rust (*), file: main.rs, compiled: true, flags: [-Cstrip=debuginfo]}
- {ids: [74], language: typescript, name: TypeScript (Node.js *), file: script.ts, compiled: true}

- ids: [78]
  language: kotlin
  name: Kotlin (*)
  file: Main.kt
  compiled: true
  run: ["{runtime}", -XX:+IgnoreUnrecognizedVMOptions, -Xlog:disable, -XX:+DisplayVMOutputToStderr,
        -XX:+UseSerialGC, -XX:NewRatio=7, -XX:-UsePerfData, -Xms2m, "-Xmx{memory_mib}m", "-Xss{stack_kib}k",
        -Dfile.encoding=UTF-8, "-Djava.io.tmpdir={scratch}", -cp,
        "program.jar:{prefix}/lib/kotlin-stdlib-jdk7.jar:{prefix}/lib/kotlin-stdlib-jdk8.jar", MainKt]

- {ids: [85], language: perl, name: Perl (*), file: script.pl}

- ids: [89]
  language: bash
  name: Multi-file program
  scripts: true
  # Only files are kept from a compilation. So links become copies, and an empty folder gets a mark.
  compile:
    - /bin/bash
    - -c
    - |
      (cd work && exec /bin/bash compile) || exit
      exec &>/dev/null
      rm -rf .[!.]*
      find work -type l -exec sh -c 'cp -RL "$0" .copy && rm "$0" && mv .copy "$0"; rm -rf .copy' '{}' ';'
      find work -type d -empty -exec touch '{}/.empty-folder' ';'
      exit 0
  run: [/bin/bash, run]
