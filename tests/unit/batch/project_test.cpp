// Which files of a student's project make up the program.
#include "support/hand_in.hpp"

namespace judge::fixtures {
namespace {

constexpr const char* uses_add = "#include \"add.h\"\nint main(void) { return add(1); }\n";
constexpr const char* defines_add = "int add(int a) { return a; }\n";
constexpr const char* other_add = "int add(int a) { return -a; }\n";
constexpr const char* reads_sum = "print(input())\n";
constexpr const char* calls_adder =
    "public class Main { public static void main(String[] a) { Adder.add(); } }";

class StudentProject : public HandIn {
public:
    /// The lines for the author `a`, who is not the only one.
    Strings programs(const Files& own) {
        Files files{{"z/sum.py", ""}};
        for (const auto& [name, text] : own) files["a/" + name] = text;
        Strings lines = for_one_problem(files);
        lines.pop_back();
        return lines;
    }
    std::string said() const { return join(summary, "\n"); }
};

TEST_CASE_METHOD(StudentProject, "a C project is one program, without its tests and its build") {
    CHECK(programs({{"src/main.c", uses_add},
                    {"src/add.c", defines_add},
                    {"include/add.h", ""},
                    {"tests/check.c", uses_add},
                    {"test_add.c", uses_add},
                    {"build/main.c", uses_add},
                    {"cmake-build-debug/CMakeFiles/id.c", "int main() {}"},
                    {"sum", "\177ELF"},
                    {"run.sh", ""},
                    {"Makefile", ""}}) ==
          Strings{"a by a: Makefile include/add.h run.sh src/add.c src/main.c from src/main.c"});
    check_mentions(warnings, {"Makefile: was not run", "check.c, test_add.c: left out"});
    CHECK(summary.empty());
}

TEST_CASE_METHOD(StudentProject, "a Maven project is followed through its packages") {
    CHECK(programs({{"pom.xml", ""},
                    {"src/main/java/app/Main.java",
                     std::string("package app; import lib.*;") + calls_adder},
                    {"src/main/java/lib/Adder.java", "package lib; public class Adder {}"},
                    {"src/test/java/lib/AdderTest.java", "package lib; class AdderTest {}"},
                    {"target/generated/Old.java", calls_adder},
                    {"doc/allclasses-index.html", ""},
                    {"doc/search.js", ""}}) ==
          Strings{"a/src/main/java by a: app/Main.java lib/Adder.java from app/Main.java"});
    CHECK(summary.empty());
}

TEST_CASE_METHOD(StudentProject, "a module is no program of its own, in any language") {
    const std::vector<Files> projects{
        {{"sum.cs", "class A { static void Main() { B.F(); } }"}, {"add.cs", "class B {}"}},
        {{"sum.hs", "import qualified Add as A"}, {"add.hs", "module Add(f) where"}},
        {{"sum.lua", "local add = require('add')"}, {"add.lua", ""}},
        {{"sum.ml", "let () = print_int (Add.f 1)"}, {"add.ml", ""}},
        {{"sum.pl", "use add;"}, {"add.pm", ""}},
        {{"sum.php", "<?php require __DIR__ . '/add.php';"}, {"add.php", ""}},
        {{"sum.rb", "require_relative 'add'"}, {"add.rb", ""}},
        {{"sum.sh", ". \"$(dirname \"$0\")/add.sh\""}, {"add.sh", ""}},
        {{"sum.ts", "import { f } from './add';"}, {"add.ts", ""}}};
    for (const Files& files : projects) {
        const Strings lines = programs(files);
        CAPTURE(lines);
        REQUIRE(lines.size() == 1);
        CHECK(lines.front().starts_with("a by a: add."));
    }
}

TEST_CASE_METHOD(StudentProject, "a virtual environment is left out, wherever it was made") {
    for (const std::string place : {"", "env/"}) {
        CHECK(programs({{"sum.py", ""}, {place + "pyvenv.cfg", ""}, {place + "bin/tool.py", ""}}) ==
              Strings{"a/sum.py by a: sum.py"});
    }
    CHECK(skipped == Strings{"a/env: was made by an installer or a build tool"});
}

TEST_CASE_METHOD(StudentProject, "a program gets only the packages of node_modules that it names") {
    CHECK(programs({{"sum.js", "require('ask'); require('fs'); require('@x/../..')"},
                    {"node_modules/ask/index.js", "require(\"strip/lib\")"},
                    {"node_modules/strip/lib.js", ""},
                    {"node_modules/jest/index.js", ""}}) ==
          Strings{"a/sum.js by a: sum.js node_modules/ask/index.js node_modules/strip/lib.js from "
                  "sum.js"});
}

TEST_CASE_METHOD(StudentProject, "a name alone makes no test and no build folder") {
    CHECK(programs({{"test.py", "import add\nadd.f(input())"}, {"add.py", "def f(a): pass"}}) ==
          Strings{"a by a: add.py test.py"});
    CHECK(programs({{"test.py", reads_sum}, {"old.py", reads_sum}}).size() == 2);
    CHECK(programs({{"build/sum.py", reads_sum}, {"old.py", reads_sum}}).size() == 2);
    CHECK(programs({{"build/main.c", uses_add}, {"Makefile", ""}}) ==
          Strings{"a/build/main.c by a: main.c"});
    CHECK(programs({{"sum.py", "import build.add"}, {"build/add.py", ""}, {"Makefile", ""}}) ==
          Strings{"a by a: Makefile build/add.py sum.py"});
}

TEST_CASE_METHOD(StudentProject, "a file that a second upload renamed gets its name back") {
    CHECK(programs({{"main-1.c", uses_add}, {"add-2.h", ""}, {"add (1).c", defines_add}}) ==
          Strings{"a by a: add (1).c add.h main-1.c"});
    check_mentions(warnings, {"add-2.h: was taken as add.h"});
    CHECK(programs({{"Main-1.java", calls_adder}, {"Adder-3.java", "public class Adder {}"}}) ==
          Strings{"a by a: Adder.java Main.java"});
    CHECK(programs({{"main.c", "#include \"p-1.h\"\n#include \"p.h\"\nint main() {}"},
                    {"p-1.h", "1"},
                    {"p.h", "2"}}) == Strings{"a by a: main.c p-1.h p.h"});
}

TEST_CASE_METHOD(StudentProject, "each version of a program is graded, and the summary says so") {
    const Files files{{"sum.py", reads_sum}, {"sum (1).py", "print(0)"}};
    CHECK(programs(files) == Strings{"a/sum (1).py by a: sum (1).py", "a/sum.py by a: sum.py"});
    check_mentions(said(), {"a: it is unclear which of a/sum (1).py, a/sum.py counts", "--only"});
    CHECK(programs({{"sum.py", reads_sum}, {"sum-1.py", reads_sum}}).size() == 1);

    options.only = {"sum.py"};
    CHECK(programs(files) == Strings{"a/sum.py by a: sum.py"});
    check_mentions(said(), {"passes over sum (1).py, which may be a later upload"});
    options.only.emplace_back("a/sum (1).py");
    CHECK(programs(files) == Strings{"a/sum (1).py by a: sum (1).py"});
    CHECK(summary.empty());
}

TEST_CASE_METHOD(StudentProject, "two versions of a part are refused until --only names one") {
    const Files files{{"main.c", uses_add},
                      {"add.h", "int add(int);"},
                      {"add.c", defines_add},
                      {"new.c", other_add}};
    CHECK(programs(files) == Strings{"a by a: error"});
    check_mentions(errors["a"], {"add.c or new.c", "--only"});
    CHECK(programs({{"sum.py", "import add"}, {"add.py", "1"}, {"add-1.py", "2"}}) ==
          Strings{"a by a: error"});
    CHECK(summary.empty());
    options.only = {"a/main.c", "a/new.c"};
    CHECK(programs(files) == Strings{"a by a: add.h main.c new.c"});
    CHECK(summary.empty());
}

TEST_CASE_METHOD(StudentProject, "an old copy is never the only result in silence") {
    CHECK(programs({{"sum.c", "int f() {}"}, {"other.c", "int main() {}"}}) ==
          Strings{"a by a: other.c sum.c from other.c"});
    check_mentions(said(), {"was started in other.c, not in sum.c"});
    CHECK(programs({{"new/sum.c", "int f() {}"}, {"other.c", "int main() {}"}}) ==
          Strings{"a/other.c by a: other.c"});
    check_mentions(said(), {"was graded without new/sum.c"});
    CHECK(programs({{"sum.py", "import add"}, {"add.py", "1"}, {"new/add.py", "2"}}).size() == 1);
    check_mentions(said(), {"uses add.py, not new/add.py"});
    CHECK(programs({{"sum.py", reads_sum}, {"final.rar", ""}}) == Strings{"a/sum.py by a: sum.py"});
    check_mentions(said(), {"was graded without final.rar"});
    CHECK(programs({{"sum.py", reads_sum}, {"old/run.py", "import sum"}}).size() == 2);
}

TEST_CASE_METHOD(StudentProject, "what may be a later program, but is not graded, is reported") {
    const Files others{{"sum.py.txt", "print(0)"},
                       {"final.ipynb", "{}"},
                       {"sum", "#!/bin/python3"},
                       {"final.txt", "a = input()"},
                       {"release/sum.py", "print(0)"}};
    for (const auto& [name, text] : others) {
        CHECK(programs({{"sum.py", reads_sum}, {"Makefile", ""}, {name, text}}).size() == 1);
        check_mentions(said(), {"was graded without " + name});
        check_mentions(warnings, {"was graded without " + name});
    }
    programs({{"sum.py", reads_sum},
              {"sum.py.txt", reads_sum},
              {"notes.txt", "hard"},
              {"gradlew", "#!/bin/sh"}});
    CHECK(summary.empty());
    Files all = others;
    all.insert({{"sum.py", reads_sum}, {"Makefile", ""}});
    options.only = {"a/sum.py"};
    CHECK(programs(all) == Strings{"a/sum.py by a: sum.py"});
    CHECK(summary.empty());
}

TEST_CASE_METHOD(StudentProject, "a version with a faulty main, or a test's name, gets a result") {
    const std::string starts = " { public static void main(String[] a) { ";
    for (const Files& files : std::vector<Files>{
             {{"sum.c", "int mian() {}"}, {"b.c", "int main() {}"}},
             {{"sum.c", ""}, {"sum_old.c", "int main() {}"}},
             {{"Sum.java", "class Sum { void main(int a) {} }"},
              {"SumOld.java", "class SumOld" + starts + "} }"}},
             {{"Calc.java", "class Calc" + starts + "} }"},
              {"Tester.java", "class Tester" + starts + "Calc.f(System.in); } }"}},
             {{"calc.py", "if __name__ == '__main__': pass"}, {"test.py", "import calc\ninput()"}},
             {{"sum.py", reads_sum}, {"old.py", "'''\nimport sum\n'''\n# import sum\ninput()"}},
             {{"sum.js", ""}, {"old.js", "// require('./sum')"}},
             {{"sum.c", "int main() {}"}, {"old.c", "/*\n#include \"sum.c\"\n*/ int main() {}"}}}) {
        INFO(files.begin()->first);
        CHECK(programs(files).size() == 2);
        check_mentions(said(), {"it is unclear which"});
    }
}

TEST_CASE_METHOD(StudentProject, "being nearer does not make a version of a part count") {
    const auto with = [this](Files files) {
        files.insert({{"main.c", uses_add}, {"add.h", "int add(int);"}});
        return programs(files);
    };
    CHECK(with({{"add_old.c", defines_add}, {"src/add.c", other_add}}) == Strings{"a by a: error"});
    CHECK(with({{"add.c", defines_add}, {"src/add.c", other_add}}) == Strings{"a by a: error"});
    CHECK(with({{"add.c", defines_add}, {"backup/add.c", other_add}}) ==
          Strings{"a by a: add.c add.h main.c"});
    CHECK(with({{"add.c", defines_add},
                {"b/main.c", uses_add},
                {"b/add.h", "int add(int);"},
                {"b/add.c", other_add}})
              .size() == 2);
    CHECK(!errors.contains("a/b"));
    CHECK(!errors.contains("a/main.c"));
}

TEST_CASE_METHOD(StudentProject, "a program gets the files that its strings name") {
    CHECK(programs({{"sum.py", "open('a.txt') # open('b.txt')"}, {"a.txt", ""}, {"b.txt", ""}}) ==
          Strings{"a/sum.py by a: sum.py a.txt from sum.py"});
    CHECK(warnings.empty());
    programs(
        {{"sum.py", "open('input.txt'); open('C:/me/a.txt')"}, {"input.txt", ""}, {"a.txt", ""}});
    check_mentions(warnings, {"in place of a test's input", "is named as C:/me/a.txt"});
}

TEST_CASE_METHOD(StudentProject, "C beside C++ is reported, and an IDE's module-info.java is not") {
    programs({{"main.cpp", uses_add}, {"add.h", "int add(int);"}, {"add.c", defines_add}});
    check_mentions(said(), {"mixes C (add.c) with C++ (main.cpp)"});
    programs({{"main.cpp", "#include \"add.c\"\nint main() {}"}, {"add.c", defines_add}});
    CHECK(summary.empty());
    CHECK(programs({{"module-info.java", "module hw {}"}, {"hw/Main.java", calls_adder}}) ==
          Strings{"a/hw/Main.java by a: Main.java"});
    CHECK(summary.empty());
}

TEST_CASE_METHOD(StudentProject, "--only prefers an exact name, and gets past a damaged zip") {
    options.only = {"a/sum[1].py"};
    CHECK(programs({{"sum[1].py", "1"}, {"sum1.py", "2"}}) ==
          Strings{"a/sum[1].py by a: sum[1].py"});
    CHECK(programs({{"sum2.py", "1"}, {"sum1.py", "2"}}) == Strings{"a/sum1.py by a: sum1.py"});
    options.only = {"a/sum.py"};
    CHECK(programs({{"sum.py", "1"}, {"old/sum.py", "2"}}) == Strings{"a/sum.py by a: sum.py"});
    const Files damaged{{"sum.py", "import add"}, {"add.py", ""}, {"final.zip", "PK"}};
    CHECK(programs(damaged) == Strings{"a by a: add.py sum.py"});
    options.only = {"sum.py"};
    CHECK_THROWS_AS(programs(damaged), InputError);
}

TEST_CASE_METHOD(StudentProject, "--only brings the parts of a file, and leaves no author silent") {
    options.only = {"sum.py"};
    CHECK(programs({{"sum-1.py", "import add"}, {"add.py", ""}, {"old.py", ""}}) ==
          Strings{"a by a: add.py sum-1.py"});
    for (const char* name : {"total.py", "sum.pdf"}) {
        CHECK(programs({{name, ""}}) == Strings{"a by a: error"});
        check_mentions(errors["a"], {"has no program that matches --only"});
    }
}

TEST_CASE_METHOD(HandIn, "among several problems, a program gets its parts but no other's work") {
    const fs::path path = submit({{"a/echo.py", "import other\n"},
                                  {"a/other.py", ""},
                                  {"a/test_echo.py", "import unittest"},
                                  {"b/src/echo.c", uses_add},
                                  {"b/lib/add.c", defines_add},
                                  {"b/include/add.h", ""},
                                  {"c/echo.py", "1"},
                                  {"c/echo (1).py", "2"},
                                  {"c/other.py", ""}});
    Strings lines{"a/echo.py by a for echo: echo.py",
                  "a/other.py by a for other: other.py",
                  "b/src/echo.c by b for echo: src/echo.c include/add.h lib/add.c from src/echo.c",
                  "c/echo (1).py by c for echo: echo (1).py",
                  "c/echo.py by c for echo: echo.py",
                  "c/other.py by c for other: other.py"};
    CHECK(by_problem(path) == lines);
    CHECK(summary.size() == 1);
    options.only = {"c/echo (1).py"};
    std::erase(lines, "c/echo.py by c for echo: echo.py");
    CHECK(by_problem(path) == lines);
    CHECK(summary.empty());
}

}  // namespace
}  // namespace judge::fixtures
