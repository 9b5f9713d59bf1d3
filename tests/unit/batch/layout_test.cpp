// From the files that were handed in to whose program each is, and for which problem.
#include <sys/stat.h>

#include "support/hand_in.hpp"

namespace judge::fixtures {
namespace {

constexpr const char* main_c = "#include \"copy.h\"\nint main(void) { copy(); }\n";

TEST_CASE_METHOD(HandIn, "a messy hand-in is laid out alike from a folder and from a zip") {
    const Files files{{"Week 1/Zoë/ECHO.py", ""},
                      {"Week 1/Zoë/notes.pdf", ""},
                      {"Week 1/Zoë/.DS_Store", ""},
                      {"Week 1/b/echo/main.c", main_c},
                      {"Week 1/b/echo/copy.h", ""},
                      {"Week 1/b/echo/sketch.png", ""},
                      {"Week 1/b/other.pdf", ""},
                      {"Week 1/c/work/other.py", ""},
                      {"Week 1/f.zip", zip_of({{"echo.py", ""}})},
                      {"Week 1/g.zip", "no zip"},
                      {"Week 1/loose.py", ""},
                      {"Week 1/task.pdf", ""},
                      {"__MACOSX/Week 1/b/._echo.py", ""}};
    for (const fs::path& path : {submit(files), folder.write("all.zip", zip_of(files))}) {
        CHECK(by_problem(path) ==
              Strings{"Zoë/ECHO.py by Zoë for echo: ECHO.py", "b/echo by b for echo: copy.h main.c",
                      "b/other.pdf by b for other: error", "c/other.py by c for other: other.py",
                      "f.zip/echo.py by f for echo: echo.py", "g.zip by g: error",
                      "loose.py by : error"});
        CHECK(skipped == Strings{"task.pdf: is not a program", "Zoë/notes.pdf: is not a program"});
        check_mentions(errors["loose.py"], {"is in no author's folder", "AUTHOR/PROBLEM.py"});
    }
}

TEST_CASE_METHOD(HandIn, "a lone author is no wrapping folder") {
    const Files entries{{"a/echo.py", "a/echo.py by a for echo: echo.py"},
                        {"a/echo/main.py", "a/echo by a for echo: main.py"},
                        {"a/ecko.py", "a/ecko.py by a for ecko: ecko.py"},
                        {"w/w/a/echo.py", "a/echo.py by a for echo: echo.py"}};
    for (const auto& [path, entry] : entries)
        CHECK(by_problem(submit({{path, ""}})) == Strings{entry});
}

TEST_CASE_METHOD(HandIn, "work is found beside documents, and reported if hidden or in a tar") {
    CHECK(by_problem(submit({{"marks.py", ""},
                             {"class/a/echo.py", ""},
                             {"class/b/echo.py", ""},
                             {"class/c/src/echo.py", ""},
                             {"class/c/docs/essay.pdf", ""},
                             {"class/d.tar.gz", ""},
                             {"class/.e/echo.py", ""},
                             {"class/.git/HEAD", ""}})) ==
          Strings{"a/echo.py by a for echo: echo.py", "b/echo.py by b for echo: echo.py",
                  "c/src/echo.py by c for echo: echo.py", "d.tar.gz by d: error",
                  "marks.py by : error"});
    CHECK(skipped == Strings{"c/docs: is not a program",
                             "class/.e: is hidden, as its name starts with a dot"});
    check_mentions(errors["d.tar.gz"], {"is an archive, but no zip. Unpack it"});
}

TEST_CASE_METHOD(HandIn, "a program gets its own parts, and nobody else's work") {
    CHECK(for_one_problem({{"a.c", main_c}, {"b.c", main_c}, {"copy.h", ""}}) ==
          Strings{"a.c by a: a.c copy.h from a.c", "b.c by b: b.c copy.h from b.c"});
    const Files package{{"a/start.py", "import lib.copy\n"}, {"a/lib/copy.py", "pass"}};
    CHECK(for_one_problem(package) == Strings{"a by a: lib/copy.py start.py"});
    CHECK(for_one_problem(package | Files{{"b.py", ""}}) ==
          Strings{"a by a: lib/copy.py start.py", "b.py by b: b.py"});
    CHECK(for_one_problem({{"class/a.c", "int main(void) {}"}, {"class/b.c", "int unfinished;"}}) ==
          Strings{"a.c by a: a.c", "b.c by b: b.c"});
}

TEST_CASE_METHOD(HandIn, "a folder is one program only if just one of its files can start") {
    CHECK(for_one_problem({{"b/first.py", ""},
                           {"b/second.py", ""},
                           {"c/start.py", "import helper\n"},
                           {"c/helper.py", ""}}) == Strings{"b/first.py by b: first.py",
                                                            "b/second.py by b: second.py",
                                                            "c by c: helper.py start.py"});
}

TEST_CASE_METHOD(HandIn, "a text file is a program only if the language is named") {
    const Files files{{"a.txt", ""}, {"README.txt", ""}};
    CHECK(for_one_problem(files) == Strings{"a.txt by a: error"});
    rules.language_is_named = true;
    CHECK(for_one_problem(files) == Strings{"a.txt by a: a.txt"});
    CHECK(skipped == Strings{"README.txt: is not a program"});
}

TEST_CASE_METHOD(HandIn, "links out of a hand-in, pipes and deep archives are refused one by one") {
    const std::string inner = zip_of({{"b.zip", zip_of({{"echo.py", ""}})}});
    const fs::path path = submit({{"a/echo.py", ""},
                                  {"b/results.py", ""},
                                  {"c.zip", zip_of({{"echo.zip", zip_of({{"a.zip", inner}})}})}});
    fs::create_symlink(folder / "problems/echo/data/secret/1.ans", path / "b/echo.c");
    REQUIRE(::mkfifo((path / "a/other.py").c_str(), 0600) == 0);
    rules.left_out = {path / "b/results.py"};
    CHECK(by_problem(path) ==
          Strings{"a/echo.py by a for echo: echo.py", "a/other.py by a for other: error",
                  "b/echo.c by b for echo: error", "c.zip/echo.zip by c for echo: error"});
    check_mentions(errors["a/other.py"], {"is not an ordinary file"});
    check_mentions(errors["b/echo.c"], {"is a link"});
}

TEST_CASE_METHOD(HandIn, "names in a zip from Windows are read as code page 437, with a warning") {
    const fs::path zip = folder.write("in.zip", zip_of({{"Zo\x89/echo.py", ""}}));
    CHECK(by_problem(zip) == Strings{"Zoë/echo.py by Zoë for echo: echo.py"});
    check_mentions(warnings, {"code page 437", "--zip-encoding"});
}

}  // namespace
}  // namespace judge::fixtures
