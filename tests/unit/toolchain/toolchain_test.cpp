// The language table, class detection and layout.
#include "support/catch.hpp"
#include "toolchain/compile/command.hpp"
#include "toolchain/compile/layout.hpp"
#include "toolchain/jvm/classes.hpp"

namespace judge::toolchain {
namespace {

using Texts = std::vector<std::pair<std::string, std::string>>;

const std::string java_main = " public static void main(String[] args) {} ";

const LanguageTable& table() {
    static const LanguageTable built_in(std::nullopt);
    return built_in;
}

std::vector<SourceFile> files_of(const Texts& texts) {
    std::vector<SourceFile> files;
    for (const auto& [name, text] : texts) files.push_back({name, Bytes(text)});
    return files;
}

std::string code_of(const Texts& texts) {
    return table().language_of({.files = files_of(texts)}).code;
}

Layout arrange(const std::string& code, const Texts& texts, const std::string& entry_point = "",
               const IncludedFiles& included = {}) {
    return lay_out({.files = files_of(texts), .entry_point = entry_point}, table().find(code),
                   table(), included);
}

std::string java_start(const std::string& text) {
    return find_classes({"Main.java", Bytes(text)}, Classes::java).start;
}

std::string kotlin_start(const std::string& name, const std::string& text) {
    return find_classes({name, Bytes(text)}, Classes::kotlin).start;
}

}  // namespace

TEST_CASE("every built-in row is whole, and claims the suffixes that it lists") {
    CHECK(table().codes().size() == 25);
    for (const std::string& code : table().codes()) {
        const Language& row = table().find(code);
        CHECK_FALSE((row.run.empty() || row.example.empty() || row.install.empty()));
        const std::string base = row.variant_of.empty() ? code : row.variant_of;
        for (const std::string& suffix : row.extensions)
            CHECK(table().claimant("a" + suffix) + table().yielding_claimant("a" + suffix) ==
                  (suffix == ".dpr" ? "delphi" : base));
        CHECK(row.uses("library") == (base == "c" || base == "cpp"));
    }
}

TEST_CASE("a folder is in the language of most of its files") {
    CHECK(code_of({{"a.c", ""}, {"b.c", ""}, {"c.cpp", ""}, {"d.h", ""}}) == "c");
    CHECK(code_of({{"a.c", ""}, {"b.py", ""}, {"c.cpp", ""}, {"d.rb", ""}}) == "cpp");
    CHECK(code_of({{"a.sh", ""}, {"b.sh", ""}, {"go.mod", ""}, {"c.go", ""}}) == "go");
    CHECK_THROWS_WITH(code_of({{"a.jl", ""}, {"b.jl", ""}, {"c.py", ""}}), contains("Julia"));
    CHECK(code_of({{"a.hs", ""}, {"b.hs", ""}, {"c.py", ""}}) == "haskell");
    CHECK(code_of({{"a.py", ""}, {"b.py", "#!/bin/python2.7"}}) == "python2");
}

TEST_CASE("a suffix that other files share does not decide the language") {
    CHECK(code_of({{"build.sh", ""}, {"run.sh", ""}, {"a.rb", ""}}) == "ruby");
    CHECK(code_of({{"a.sh", ""}, {"notes.txt", ""}}) == "bash");
    CHECK(code_of({{"a.cpp", ""}, {"de.ts", "<?xml"}, {"fr.ts", "<!DOCTYPE TS>"}}) == "cpp");
    CHECK(code_of({{"a.js", ""}, {"a.d.ts", ""}, {"b.d.ts", ""}}) == "javascript");
    CHECK(code_of({{"a.cpp", ""}, {"b.pl", ""}, {"c.pm", ""}}) == "cpp");
    CHECK(code_of({{"a.pl", "print $a ? 1 :-1;\nprint ':-)' # :-)"}}) == "perl");
    CHECK_THROWS_WITH(code_of({{"a.pl", "% Sum\nmain :-\n  nl."}}), contains("Prolog"));
    CHECK_THROWS_WITH(code_of({{"a.pl", ":- initialization(main)."}}), contains("Prolog"));
}

TEST_CASE("a main outside any class gives a class named after the file") {
    const SourceFile file{"Main.java", Bytes("record Pair() {}" + java_main)};
    CHECK(find_classes(file, Classes::java).all == Strings{"Main", "Pair"});
}

TEST_CASE("Java starts in the class that has a main") {
    CHECK(java_start("class A {} class B {" + java_main + "}") == "B");
    CHECK(java_start("public class A { void main() {} } class B {" + java_main + "}") == "B");
    CHECK(java_start("class A {" + java_main + "} public class B {" + java_main + "}") == "B");
    CHECK(java_start("package a . b; enum E { X {};" + java_main + "}") == "a.b.E");
    CHECK(java_start("class A { static class B {" + java_main + "} }") == "A$B");
    CHECK(java_start("@T({A.class}) record R(int a) {" + java_main + "}") == "R");
    CHECK(java_start("class A { static void main(String... a) {} } class B {}") == "A");
    CHECK(java_start("class A {} public class B extends C {}") == "B");
    CHECK(java_start("record P() {} void main() {}") == "Main");
}

TEST_CASE("comments and literals hide no class and invent none") {
    const std::string fake = "public class F {" + java_main;
    for (const std::string& hidden :
         {"// " + fake + "\n", "/* /* " + fake + "*/", R"("\")" + fake + R"(\\")",
          "\"\"\"\n\" \\\"\"\" " + fake + R"(""")", std::string(R"('"' + '\'' + '}')")}) {
        CHECK(java_start("class A { Object o = " + hidden + "; } class B {" + java_main + "}") ==
              "B");
    }
}

TEST_CASE("class detection survives any beginning of a source") {
    const std::string text = R"(}} package a. ; class { /* "x */ " ${ "${ ` ' """ \ void main()";
    for (std::size_t size = 0; size <= text.size(); ++size) {
        CHECK_FALSE(java_start(text.substr(0, size)).empty());
        CHECK_FALSE(kotlin_start("a.kt", text.substr(0, size)).empty());
    }
}

TEST_CASE("Kotlin starts in the class of its file, or of an object") {
    const std::string in_object = " { @JvmStatic fun main(a: Array<String>) {} }";
    CHECK(kotlin_start("a-b.kt", "class P(val x: Int)\nfun main() {}") == "A_bKt");
    CHECK(kotlin_start("1.kt", "package p.`in`\nfun main() {}") == "p.in._1Kt");
    CHECK(kotlin_start("a.kt", "@file:JvmName(\"Go\")\nfun main() {}") == "Go");
    CHECK(kotlin_start("a.kt", "@JvmName(\"f\") fun g() {}\nfun main() {}") == "AKt");
    CHECK(kotlin_start("a.kt", "object O" + in_object) == "O");
    CHECK(kotlin_start("a.kt", "class C { companion object" + in_object + "}") == "C");
    CHECK(kotlin_start("a.kt", R"(/* /* */ fun main() */ val s = "${"{"}" object O)" + in_object) ==
          "O");
}

TEST_CASE("a lone file gets a name that suits its language") {
    CHECK(arrange("java", {{"x.java", "public class Y {}"}}).sources == Strings{"Y.java"});
    CHECK(arrange("python3", {{"random.py", ""}}).entry == "main.py");
    CHECK(arrange("cpp", {{"a.cc", ""}}).sources == Strings{"a.cc"});
    CHECK(arrange("kotlin", {{"a b.kt", "fun main() {}"}}).main_class == "MainKt");
}

TEST_CASE("a folder of scripts starts where its files show, or is refused") {
    const std::string guard = "if __name__ == '__main__': pass\n";
    const auto entry = [](const Texts& texts) { return arrange("python3", texts).entry; };
    CHECK(entry({{"a.py", "1"}, {"Main.py", "1"}}) == "Main.py");
    CHECK(entry({{"main.py", "1"}, {"__main__.py", "1"}}) == "__main__.py");
    CHECK(entry({{"__init__.py", ""}, {"a.py", guard}, {"b.py", "import os, a"}}) == "b.py");
    CHECK(entry({{"a.py", "# import b"}, {"b.py", guard}}) == "b.py");
    CHECK_THROWS_WITH(entry({{"a.py", guard}, {"b.py", guard}}), contains("--entry-point"));
    CHECK_THROWS_WITH(entry({{"a.py", guard}, {"b.py", "import a"}, {"c.py", "1"}}),
                      contains("b.py, c.py"));
}

TEST_CASE("an entry point names a file or a class") {
    const Texts classes{{"A.java", "package p; class A {" + java_main + "}"},
                        {"B.java", "package p; class B {" + java_main + "}"}};
    for (const char* name : {"B", "p.B", "B.java"}) {
        CHECK(arrange("java", classes, name).main_class == "p.B");
    }
    CHECK_THROWS_WITH(arrange("java", classes), contains("Main.java"));
    CHECK_THROWS_WITH(arrange("java", classes, "C"), contains("'C'"));
    CHECK(arrange("kotlin", {{"a.kt", ""}, {"b.kt", ""}}, "BKt").main_class == "BKt");
    CHECK(arrange("python3", {{"main.py", ""}, {"d/b.py", ""}}, "d/b.py").entry == "d/b.py");
    CHECK(arrange("python3", {{"a.py", ""}}, "a.py").entry == "main.py");
}

TEST_CASE("included files are laid over the submission") {
    const IncludedFiles included{
        {"python3", files_of({{"main.py", "import answer"}, {"lib.py", "theirs"}})},
        {"java", files_of({{"Main.java", "public class Main {" + java_main + "}"}})},
        {"cpp", files_of({{"main.cpp", ""}})},
        {"default", files_of({{"words.txt", ""}})}};

    const Layout driven = arrange("pypy3", {{"answer.py", ""}}, "answer.py", included);
    CHECK(driven.sources == Strings{"answer.py", "main.py", "lib.py"});
    CHECK(driven.entry == "main.py");

    const Layout clash = arrange("python3", {{"a.py", ""}, {"lib.py", "ours"}}, "", included);
    REQUIRE(clash.files.size() == 3);
    CHECK(clash.files.back().contents.view() == "theirs");

    CHECK(arrange("java", {{"a.java", "class A {" + java_main + "}"}}, "", included).main_class ==
          "Main");
    CHECK(arrange("cpp", {{"stdin", ""}}, "", included).sources ==
          Strings{"submission.cpp", "main.cpp"});
    CHECK(arrange("c", {{"a.c", ""}}, "", included).files.back().name == "words.txt");
}

TEST_CASE("an included library is not the start") {
    const IncludedFiles included{{"python3", files_of({{"a.py", "if __name__ == '__main__':"}})}};
    CHECK(arrange("python3", {{"z.py", "1"}}, "", included).entry == "main.py");
}

TEST_CASE("placeholders are filled once, and other braces stay", "[toolchain]") {
    const Placeholders values{{"all", {"a b", "c"}}, {"none", {}}, {"odd", {"{all}"}}};
    CHECK(fill_in({"cc", "{all}", "{none}", ""}, values) == Strings{"cc", "a b", "c", ""});
    CHECK(fill_in({"-I{all}/{none}x"}, values) == Strings{"-Ia b/x"});
    CHECK(fill_in({"{odd}", "{odd}{odd}"}, values) == Strings{"{all}", "{all}{all}"});
    CHECK(fill_in({"{other}", "{", "{}", "{{all}}"}, values) ==
          Strings{"{other}", "{", "{}", "{a b}"});
}

}  // namespace judge::toolchain
