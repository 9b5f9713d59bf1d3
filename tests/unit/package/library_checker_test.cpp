// Library Checker's problems: info.toml, hash.json, and the files that each program is built from.
#include "package/collection.hpp"
#include "package/inventory.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

constexpr const char* two_entries = R"(timelimit = 1.5
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "random.cpp"
number = 2
)";

Files info_with(const std::string& more) {
    return {{"info.toml", two_entries + more}};
}

Files info_changed(const std::string& from, const std::string& to) {
    return {{"info.toml", replace_all(two_entries, from, to)}};
}

Files hashes_for(const std::string& names) {
    Strings entries;
    for (const std::string& name : split_words(names)) {
        const std::string hash(64, name.ends_with(".in") ? 'A' : 'b');
        entries.push_back('"' + name + "\": \"" + hash + '"');
    }
    return {{"hash.json", "{\n" + join(entries, ",\n") + "\n}"}};
}

Files info_problem() {
    return info_with("") |
           hashes_for(
               "example_00.in example_00.out random_00.in random_00.out random_01.in "
               "random_01.out") |
           Files{{"gen/example_00.in", "1\n"},
                 {"gen/random.cpp", ""},
                 {"sol/correct.cpp", ""},
                 {"checker.cpp", ""},
                 {"verifier.cpp", ""}};
}

std::string text_in(const std::vector<SourceFile>& files, const std::string& name) {
    const auto file = std::ranges::find(files, name, &SourceFile::name);
    return file != files.end() ? std::string(file->contents.view()) : absent;
}

struct Checkout {
    TestFolder folder;
    fs::path problem;

    explicit Checkout(const Files& files)
        : problem(write_files(folder, "top/maths/p", info_problem() | files)) {
        write_files(folder, "top",
                    {{"generate.py", ""},
                     {"docs/guide.md", ""},
                     {"common/dice.h", "#include \"faces.h\"\n"},
                     {"common/faces.h", "six"}});
    }
    Problem read() const { return package::read_problem(problem, {Reading::whole}); }
};

TEST_CASE("info.toml gives the limit, the tests in its order, and testlib's programs") {
    const Problem problem = whole_problem_of(info_problem());
    CHECK(remarks_on(problem).empty());
    CHECK(seconds_text(problem.limits.time) == "1.5 s");
    CHECK(names_in(problem.tests) == "example_00 random_00 random_01");
    CHECK(problem.protocol == Protocol::testlib);
    CHECK(problem.validators.at(0).kind == InputValidator::Kind::testlib);
    CHECK(problem.answer_maker.value().name == "correct.cpp");

    const Test& stored = problem.tests.at(0);
    CHECK((stored.sample && stored.input.filename() == "example_00.in" && stored.answer.empty()));
    const Test& made = problem.tests.at(2);
    CHECK((!made.sample && made.input.empty()));
    CHECK(problem.generators.at(made.recipe.value().generator.value()).name == "random.cpp");
    CHECK(made.recipe.value().arguments == Strings{"1"});
    CHECK(made.recipe.value().input_sha256 == std::string(64, 'a'));
    CHECK(made.recipe.value().answer_sha256 == std::string(64, 'b'));
}

TEST_CASE("info.toml reads the same with CRLF, a byte-order mark and other letter case") {
    std::string text = replace_all(replace_all(two_entries, "\n", "\r\n"), "name", "Name");
    text = std::string(utf8_mark) + replace_all(text, "timelimit", "TimeLimit");
    const Problem problem =
        whole_problem_of(info_problem() | Files{{"info.toml", absent}, {"Info.TOML", text}} |
                         Files{{"gen/random.cpp", absent}, {"gen/Random.cpp", ""}});
    CHECK(names_in(problem.tests) == "example_00 random_00 random_01");
    CHECK(remarks_on(problem).empty());
}

TEST_CASE("params become macros of the script's types, whatever params.h lies there") {
    const Problem problem = whole_problem_of(
        info_problem() | info_with("[params]\nN = 1_000\nLow = -5\nP = 2.0\nQ = 1e-9\nS = 'ab'") |
        Files{{"params.h", "stale"}, {"gen/random.cpp", "#include \"../params.h\"\n"}});
    CHECK(text_in(problem.generators.at(0).files, "params.h") ==
          "#define Low (long long)-5\n#define N (long long)1000\n#define P 2.0\n"
          "#define Q 1e-09\n#define S \"ab\"\n");
}

TEST_CASE("letters beyond ASCII may stand in info.toml's texts and comments") {
    const Problem problem =
        whole_problem_of(info_problem() | Files{{"sol/\u00E9\u0416\u3042.cpp", ""}} |
                         info_with("[[solutions]] # \u00E9\nname = \"\u00E9\u0416\u3042.cpp\""));
    CHECK(problem.solvers.at(1).name == "sol/\u00E9\u0416\u3042.cpp");
}

TEST_CASE("a program holds once each file that it includes, and no other") {
    const Checkout checkout(
        {{"gen/random.cpp",
          "#include \"../lib/a.hpp\" // a\n#include \"dice.h\"\n#include \"../dice.h\"\n"
          "#include \"../sol/correct.cpp\"\n#include <vector>\n#include \"local.h\""},
         {"lib/a.hpp", "#include \"../gen/a.hpp\""},
         {"gen/a.hpp", "#include \"../lib/./a.hpp\""},
         {"dice.h", "loaded"},
         {"lib/unused.hpp", ""}});
    const Problem problem = checkout.read();
    const std::vector<SourceFile>& files = problem.generators.at(0).files;
    CHECK(names_in(files) == "random.cpp a.hpp own_dice.h correct.cpp.inc own_a.hpp");
    CHECK(text_in(files, "random.cpp") ==
          "#include \"a.hpp\" // a\n#include \"dice.h\"\n#include \"own_dice.h\"\n"
          "#include \"correct.cpp.inc\"\n#include <vector>\n#include \"local.h\"");
    CHECK(text_in(files, "own_a.hpp") == "#include \"a.hpp\"");
    CHECK(names_in(problem.library) == "dice.h faces.h");
}

TEST_CASE("an include that leaves the problem is not followed") {
    const Checkout checkout(Files{{"checker.cpp", "#include \"../../docs/guide.md\"\n"}});
    CHECK(names_in(checkout.read().checkers.at(0).files) == "checker.cpp");
}

TEST_CASE("a problem's own common folder comes first, and no link leads to another") {
    const Checkout checkout(Files{{"common/own.h", ""}});
    CHECK(names_in(checkout.read().library) == "own.h");

    const fs::path elsewhere = write_files(checkout.folder, "elsewhere", {{"secret.h", ""}});
    fs::remove_all(checkout.problem / "common");
    fs::create_directory_symlink(elsewhere, checkout.problem / "common");
    check_mentions(input_error_of([&] { checkout.read(); }), {"common", "link"});

    const fs::path shared = checkout.problem / "../../common";
    fs::remove(checkout.problem / "common");
    fs::remove_all(shared);
    fs::create_directory_symlink(elsewhere, shared);
    CHECK(checkout.read().library.empty());
}

TEST_CASE("a function is built with the grader, and a solver with the common headers it needs") {
    const Checkout checkout(
        info_with("[[solutions]]\nname = 'part.cpp'\nfunction = true") |
        Files{{"sol/part.cpp", "#include \"solve.hpp\""},
              {"grader/grader.cpp", "#include <dice.h>\n#include \"solve.hpp\""},
              {"grader/solve.hpp", ""}});
    const Problem problem = checkout.read();
    CHECK(names_in(package::read_solver(problem.solvers.at(0), problem).files) == "correct.cpp");
    CHECK(names_in(package::read_solver(problem.solvers.at(1), problem).files) ==
          "part.cpp grader.cpp solve.hpp dice.h faces.h");
    CHECK(problem.included.empty());
}

TEST_CASE(
    "a solution may get AC, what it expects and what it allows, and must get what it expects") {
    using enum Status;
    const auto solver_with = [](const std::string& keys) {
        return whole_problem_of(info_problem() | Files{{"sol/a.cpp", ""}} |
                                info_with("[[solutions]]\nname = 'a.cpp'\n" + keys))
            .solvers.at(1);
    };
    CHECK(solver_with("allow_tle = false").accepted);
    CHECK(solver_with("expect = 'AC'").accepted);
    const Solver lenient = solver_with("allow_tle = true\nallow_re = true");
    CHECK_FALSE(lenient.accepted);
    CHECK(lenient.expectations.at(0).permitted == Statuses{ac, tle, mle, rte});
    CHECK(lenient.expectations.at(0).required.empty());
    const Expectation slow = solver_with("expect = 'tle'\nallow_wa = true").expectations.at(0);
    CHECK(slow.permitted == Statuses{ac, wa, tle, mle});
    CHECK((slow.required == Statuses{tle} && slow.too_slow));
    CHECK(solver_with("expect = 'RE'").expectations.at(0).required == Statuses{rte});
}

TEST_CASE("the reference solution is the first solver, listed or not") {
    const Problem problem = whole_problem_of(
        info_problem() | Files{{"sol/a.py", ""}} |
        info_with("[[solutions]]\nname = 'a.py'\n[[solutions]]\nname = 'correct.cpp'"));
    CHECK(names_in(problem.solvers) == "sol/correct.cpp sol/a.py");
}

TEST_CASE("grading does not miss the verifier or a solution, but verifying does") {
    for (const Files& files :
         {info_with("[[solutions]]\nname = 'gone.cpp'"), Files{{"verifier.cpp", absent}}}) {
        CHECK(names_in(problem_of(info_problem() | files).solvers) == "sol/correct.cpp");
        check_refusals(info_problem(), {{files, {"info.toml:", "is not there"}}}, {Reading::whole});
    }
}

TEST_CASE("what info.toml and hash.json leave out is warned of") {
    const auto remarks = [](const Files& files) {
        return remarks_on(whole_problem_of(info_problem() | files));
    };
    check_mentions(remarks({{"hash.json", absent}}), {"no hash.json", "taken on trust"});
    check_mentions(remarks(hashes_for("example_00.in old_00.in")),
                   {"no hash for example_00.out, random_00.in", "pins old_00.in"});
    check_mentions(remarks({{"gen/example_01.in", ""}, {"sol/new.py", ""}}),
                   {"example_01.in: no [[tests]]", "new.py: no [[solutions]]"});
    check_mentions(remarks(info_with("numbr = 3")), {"info.toml:8: tests.numbr", "'number'"});
}

TEST_CASE("a malformed info.toml or hash.json is refused with its line and a remedy") {
    const auto solution = [](const std::string& keys) {
        return info_with("[[solutions]]\n" + keys) | Files{{"sol/a.py", ""}};
    };
    check_refusals(
        info_problem(),
        {{info_with("[[["), {"info.toml:8", "is not TOML", "Mend"}},
         {info_with("\u00E9 = 1"), {"info.toml:8", "is not TOML"}},
         {info_with("title = '\xE9'"), {"info.toml:", "Save it as UTF-8"}},
         {info_with("a" + replace_all(std::string(9000, '.'), ".", ".a") + " = 1"), {"dots"}},
         {info_changed("timelimit = 1.5", ""), {"timelimit: is missing", "timelimit = 5.0"}},
         {info_changed("1.5", "'1.5'"), {"info.toml:1: timelimit: is not a number"}},
         {info_changed("1.5", "nan"), {"info.toml:1: timelimit", "plain number"}},
         {info_changed("1.5", "0"), {"info.toml:1: timelimit", "out of range"}},
         {{{"info.toml", "timelimit = 1"}}, {"there are no tests"}},
         {{{"info.toml", "timelimit = 1\n[tests]"}}, {"info.toml:2", "[[tests]]"}},
         {info_changed("number = 2", ""), {"info.toml:5: tests.number: is missing"}},
         {info_changed("= 2", "= -2"), {"info.toml:7: tests.number: is not a count"}},
         {info_changed("= 2", "= 9223372036854775807"), {"info.toml:7", "10000 tests"}},
         {info_with("Number = 2"), {"is given twice"}},
         {info_changed("number = 1", "number = 2"), {"info.toml:3", "gen/example_01.in"}},
         {info_changed("random.cpp", "random.py"), {"info.toml:6", "NAME.cpp"}},
         {info_changed("random.cpp", "../checker.cpp"), {"info.toml:6", "NAME.cpp"}},
         {info_changed("random.cpp", "example.in"), {"info.toml:6", "a second test"}},
         {info_changed("1.5", "1\nchecker = '../c.cpp'"), {"info.toml:2", "outside the package"}},
         {info_with("[params]\nN = [1]"), {"info.toml:9: params.N", "params.h"}},
         {info_with("[params]\n'N-MAX' = 1"), {"info.toml:9", "N_MAX"}},
         {solution("expect = 'WA'"), {"info.toml:8: solutions.name: is missing"}},
         {solution("name = 'a.py'\nexpect = 'MLE'"), {"info.toml:10", "WA, RE or TLE"}},
         {solution("name = 'a.py'\nallow_re = 'true'"), {"info.toml:10", "true or false"}},
         {solution("name = 'a.py'\nfunction = true"), {"info.toml:9", "only C++"}},
         {solution("name = 'a.py'\n[[solutions]]\nname = 'a.py'"), {"info.toml:11", "again"}},
         {{{"sol/correct.cpp", absent}}, {"needs sol/correct.cpp"}},
         {{{"hash.json", "{\n\"a\" 1}"}}, {"hash.json", "line 2", "generate.py --dev"}},
         {{{"hash.json", "[]"}}, {"hash.json:1: is not an object"}},
         {{{"hash.json", "{\n\"a.in\": \"12\"}"}}, {"hash.json:2: a.in", "SHA-256"}}},
        {Reading::whole});
}

TEST_CASE("--plain reads the pairs that Library Checker's script has made") {
    const Problem problem = problem_of(
        info_with("") | Files{{"in/a_00.in", "1\n"}, {"out/a_00.out", "1\n"}}, {.plain = true});
    CHECK((problem.format == Format::plain && problem.tests.size() == 1));
    check_mentions(remarks_on(problem), {"the settings for Library Checker are ignored"});
}

TEST_CASE("a repository's problems are found, and it is not taken for one") {
    const Checkout checkout(Files{});
    const fs::path top = checkout.folder / "top";
    const std::vector all{write_files(checkout.folder, "top/graph/q", info_problem()),
                          checkout.problem};
    CHECK(package::find_problems(top) == all);
    CHECK(package::list_problems(top) == all);
    CHECK(package::find_problems(top / "maths") == std::vector{checkout.problem});
    check_mentions(input_error_of([&] { package::read_problem(top); }), {"is not one problem"});
}

TEST_CASE("a copy of a problem brings its repository's headers") {
    const Checkout checkout(Files{});
    const package::Inventory inventory = package::take_inventory(checkout.problem, {}, {});
    for (const auto& [name, path] : inventory.files)
        checkout.folder.write("copy/" + name, std::string(read_file(path).view()));
    const Problem copy = package::read_problem(checkout.folder / ("copy/" + inventory.root));
    CHECK(names_in(copy.library) == "dice.h faces.h");
}

}  // namespace
}  // namespace judge::fixtures
