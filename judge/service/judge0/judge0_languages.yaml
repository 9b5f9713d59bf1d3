# Judge0's ids for the languages that the judge has, and how Judge0 builds each.
#
#   language  The row of languages.yaml that builds and runs it
#   name      `*` stands for the version of this host's toolchain
#   file      What the source is saved as
#   compiled  If not, a syntax error shows only when it runs, and it takes no compiler options
#   flags     In place of the row's. Judge0 optimises nothing unless it is asked to
#   after     Added to the row's compile command
#   class     The class that starts
#   run       In place of the row's commands
- {ids: [43], language: bash, name: Plain Text, file: text.txt, run: [/bin/cat, text.txt]}
- {ids: [44], language: bash, name: Executable, file: a.out,
   run: [/bin/bash, -c, 'exec ./a.out "$@"', run]}
- {ids: [46], language: bash, name: Bash (*), file: script.sh}
# Options come before the source, where the linker would otherwise drop a library.
- {ids: [48, 49, 50, 75], language: c, name: C (GCC *), file: main.c, compiled: true,
   flags: ["-Wl,--no-as-needed"]}
- {ids: [51], language: csharp, name: C# (Mono *), file: Main.cs, compiled: true, flags: []}
- {ids: [52, 53, 54, 76], language: cpp, name: C++ (GCC *), file: main.cpp, compiled: true,
   flags: ["-Wl,--no-as-needed"]}
- {ids: [60], language: go, name: Go (*), file: main.go, compiled: true}
- {ids: [61], language: haskell, name: Haskell (GHC *), file: main.hs, compiled: true, flags: []}
- {ids: [62], language: java, name: Java (OpenJDK *), file: Main.java, compiled: true, class: Main,
   after: [-sourcepath, .]}
- {ids: [63], language: javascript, name: JavaScript (Node.js *), file: script.js}
- {ids: [64], language: lua, name: Lua (*), file: script.lua, compiled: true}
- {ids: [65], language: ocaml, name: OCaml (*), file: main.ml, compiled: true}
- {ids: [67], language: pascal, name: Pascal (FPC *), file: main.pas, compiled: true, flags: []}
- {ids: [68], language: php, name: PHP (*), file: script.php}
- {ids: [70], language: python2, name: Python (*), file: script.py}
- {ids: [71], language: python3, name: Python (*), file: script.py}
- {ids: [72], language: ruby, name: Ruby (*), file: script.rb}
- {ids: [73], language: rust, name: Rust (*), file: main.rs, compiled: true, flags: [-Cstrip=debuginfo]}
- {ids: [74], language: typescript, name: TypeScript (Node.js *), file: script.ts,
   compiled: true}
- {ids: [78], language: kotlin, name: Kotlin (*), file: Main.kt, compiled: true, class: MainKt}
- {ids: [85], language: perl, name: Perl (*), file: script.pl}
- {ids: [89], language: bash, name: Multi-file program, run: [/bin/bash, run]}
