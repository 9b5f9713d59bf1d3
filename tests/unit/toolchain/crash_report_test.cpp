// Finding the author's files, and the line of a crash, in what runtimes print.
#include "toolchain/crash_report.hpp"

#include <random>

#include "base/encoding.hpp"
#include "support/catch.hpp"

namespace judge::toolchain {
namespace {

FileNames some_names() {
    return {{{"main.py", "my sol.py"},
             {"a.cpp", "a.cpp"},
             {"p/List.java", "p/List.java"},
             {"main.js", "s.js"},
             {"main.go", "s.go"},
             {"main.pas", "s.pas"},
             {"r.rs", "r.rs"}},
            {"/sandbox/", "/my cache/"}};
}

std::string crash_in(Traces traces, const std::string& errors) {
    const int exit_code = traces == Traces::rust ? 101 : traces == Traces::go ? 2 : 1;
    const auto crash = find_crash(traces, exit_code, errors, some_names());
    return crash ? crash->place() + " " + crash->reason : "none";
}

TEST_CASE("only mentions of the program's own files get the author's names", "[crash]") {
    const FileNames names = some_names();
    CHECK(names.restore("File \"/sandbox/program/main.py\", line 3") ==
          "File \"my sol.py\", line 3");
    CHECK(names.restore("(/my cache/temp/x1/work/main.js:1)") == "(s.js:1)");
    CHECK(names.restore("file:///sandbox/program/main.js:1 ./main.go:2 main.pas(3,1)") ==
          "s.js:1 s.go:2 s.pas(3,1)");
    for (const char* other :
         {"/usr/lib/unittest/main.py", "domain.py", "main.pyc", "usage: main.py N", "/sandbox/x/y"})
        CHECK(names.restore(other) == other);
    CHECK(FileNames().restore("main.py") == "main.py");
}

TEST_CASE("a sanitizer's report gives the innermost line of the author's", "[crash]") {
    const std::string frames =
        "    #0 0x1 in at /usr/include/a.cpp:1123\n    #1 0x2 in f /sandbox/scratch/a.cpp:8\n"
        "    #2 0x3 in main /sandbox/scratch/a.cpp:20\n";
    const std::string abort =
        "DEADLYSIGNAL\n====\n==2==ERROR: AddressSanitizer: ABRT on unknown address\n";
    CHECK(crash_in(Traces::sanitizer,
                   "==2==ERROR: AddressSanitizer: heap-use-after-free on address 0x6\n" + frames) ==
          "a.cpp:8 heap-use-after-free");
    CHECK(crash_in(Traces::sanitizer,
                   "a.cpp:1: my own note\na.cpp:9:3: runtime error: division by zero\n") ==
          "a.cpp:9 division by zero");
    CHECK(crash_in(Traces::sanitizer,
                   "terminate called after throwing an instance of 'E'\n  what():  why\n" + abort +
                       frames) == "a.cpp:8 uncaught E: why");
    CHECK(crash_in(Traces::sanitizer, abort + frames) == "a.cpp:8 the program aborted");
    CHECK(crash_in(Traces::sanitizer, "program: a.cpp:4: int main(): Assertion `n' failed.\n") ==
          "a.cpp:4 Assertion `n' failed.");
}

TEST_CASE("where memory was allocated is not where the program crashed", "[crash]") {
    CHECK(crash_in(Traces::sanitizer,
                   "==2==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n"
                   "    #0 0x1 in memcpy\n\nallocated by:\n    #0 0x2 in main a.cpp:3\n") ==
          "none");
}

TEST_CASE("each runtime's trace is read in its own order", "[crash]") {
    CHECK(crash_in(Traces::python,
                   "Traceback (most recent call last):\n  File \"main.py\", line 1\nKeyError\n\n"
                   "Traceback (most recent call last):\n  File \"main.py\", line 9, in <module>\n"
                   "  File \"main.py\", line 4, in f\n    g('main.py:7')\n"
                   "  File \"/usr/lib/json/main.py\", line 300, in g\nValueError: no\n") ==
          "my sol.py:4 ValueError: no");
    CHECK(crash_in(Traces::jvm,
                   "Exception in thread \"main\" Outer\n\tat p.List.main(List.java:5)\n"
                   "Caused by: Inner: no\n\tat java.base/java.util.List.get(List.java:427)\n"
                   "\tat p.List.f(List.java:3)\n") == "p/List.java:3 Inner: no");
    CHECK(crash_in(Traces::rust, "thread 'main' panicked at r.rs:3:27:\nno\n") == "r.rs:3 no");
    CHECK(crash_in(Traces::rust, "thread 'main' panicked at 'no', r.rs:3:27\n") == "r.rs:3 no");
    CHECK(
        crash_in(
            Traces::node,
            "node:fs:573\n  open(\n  ^\n\nError: no\n    at f (/sandbox/program/main.js:6:1)\n") ==
        "s.js:6 Error: no");
    CHECK(crash_in(Traces::go,
                   "panic: no\n\ngoroutine 1:\nmain.f()\n\t/sandbox/scratch/main.go:3 +0x1\n") ==
          "s.go:3 no");
    CHECK(
        crash_in(Traces::pascal, "Runtime error 200 at $40\n  $40  main,  line 3 of main.pas\n") ==
        "s.pas:3 run-time error 200: division by zero");
}

TEST_CASE("an exception that the program survived is no crash", "[crash]") {
    const std::string trace = "Traceback (most recent call last):\n  File \"main.py\", line 1\nE\n";
    CHECK(find_crash(Traces::python, 1, trace, some_names()));
    CHECK_FALSE(find_crash(Traces::python, 3, trace, some_names()));
    CHECK_FALSE(find_crash(Traces::python, std::nullopt, trace, some_names()));
}

TEST_CASE("any jumble of traces gives a line of the author's, or none", "[crash]") {
    std::mt19937 random(1);
    const Strings pieces = split(
        "\n|\n|\n| |^|'|(|)|:|7|:7|\xFF|\tat |a.cpp|main.py|/sandbox/|./| of |line |\", line |"
        ": runtime error: |==ERROR: ABRT|terminate called|  File \"|Traceback (most recent call "
        "last):|"
        "Exception in thread \"|Caused by: | panicked at |panic: |Runtime error |An unhandled "
        "exception occurred",
        '|');
    std::size_t found = 0;
    for (std::size_t round = 0; round < 4000; ++round) {
        std::string errors;
        for (auto count = random() % 60; count > 0; --count)
            errors += pieces[random() % pieces.size()];
        const std::string crash = crash_in(static_cast<Traces>(round % trace_names.size()), errors);
        if (crash == "none") continue;
        ++found;
        CHECK(
            (is_utf8(crash) && (crash.starts_with("a.cpp:7") || crash.starts_with("my sol.py:7"))));
    }
    CHECK(found > 0);
}

TEST_CASE("a program's own mention of its file is no crash", "[crash]") {
    const auto traces = static_cast<Traces>(GENERATE(range<std::size_t>(0, trace_names.size())));
    CHECK(crash_in(traces, "a.cpp:3: x = 5\n  File \"main.py\", line 2\nmain.js:1\n") == "none");
    CHECK(crash_in(traces, "") == "none");
    CHECK(crash_in(traces, "^") == "none");
}

}  // namespace
}  // namespace judge::toolchain
