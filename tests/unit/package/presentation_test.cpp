// What contestants are given of a problem in each format, and what they never are.
#include "package/presentation/presentation.hpp"

#include "package/inventory.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {
namespace {

using package::Presentation;

Presentation presented(const Files& files) {
    return package::read_presentation(problem_of(files));
}

// Such as "sample/1=input|answer|-", with `-` for what is absent.
std::string shown_samples(const Presentation& shown) {
    const auto text = [](const std::optional<Bytes>& part) {
        return part ? std::string(trim(part->view())) : "-";
    };
    Strings samples;
    for (const package::Sample& one : shown.samples)
        samples.push_back(one.name + "=" +
                          join({text(one.input), text(one.answer), text(one.interaction)}, "|"));
    return join(samples, " ");
}

std::string shown_statements(const Presentation& shown) {
    Strings statements;
    for (const package::Statement& one : shown.statements)
        statements.push_back(one.language + ":" + one.format + ":" + one.file);
    return join(statements, " ");
}

Files cms_to_present() {
    return {{"task.yaml", "name: add\ntitle: Adding\ntime_limit: 1\nmemory_limit: 64\n"},
            {"gen/GEN", "#ST: 0\n#COPY: testo/input0.txt\n#ST: 100\n1\n"},
            {"testo/input0.txt", "word 1\n"},
            {"gen/generator.py", ""},
            {"sol/solution.cpp", ""}};
}

TEST_CASE("the English statement comes first, with constants, and no solution comes at all") {
    const Presentation shown =
        presented(icpc_package("name: {de: Summe, en: Sum}\nconstants: {n: 5}") |
                  Files{{"statement/problem.de.tex", "bis \\constant{n}"},
                        {"statement/problem.en.pdf", "%PDF\r\n"},
                        {"statement/problem.en.md", "up to {{n}}\r\n"},
                        {"statement/problem.sol.tex", ""},
                        {"statement/solution.en.tex", ""}});
    CHECK(shown.title == "Sum");
    REQUIRE(shown_statements(shown) ==
            "en:markdown:statement/problem.en.md en:pdf:statement/problem.en.pdf "
            "de:latex:statement/problem.de.tex");
    CHECK(shown.statements[0].source.view() == "up to 5\n");
    CHECK(shown.statements[1].source.view() == "%PDF\r\n");
    CHECK(shown.statements[2].source.view() == "bis 5");
    check_mentions(join(shown.warnings, "\n"), {"statement/problem.sol.tex: left out"});
}

TEST_CASE("a title falls back on DOMjudge's, then the statement's, then the id") {
    const Files latex{{"problem_statement/problem.tex", "\\problemname{Written}"}};
    const Files ini{{"domjudge-problem.ini", "name = 'Set'"}};
    CHECK(presented(legacy_package() | latex | ini).title == "Set");
    CHECK(presented(legacy_package() | latex).title == "Written");
    CHECK(presented(legacy_package()).title == "p");
    CHECK(shown_statements(presented(legacy_package() | Files{{"problem.txt", ""}})) ==
          ":text:problem.txt");
}

TEST_CASE("a sample's stand-ins are shown in place of its files") {
    const Files files{{"data/sample/1.in", "1\r\n2\r\n"},
                      {"data/sample/1.files/x.in", "for the program"},
                      {"data/sample/2.out", "out"},
                      {"data/sample/3.ans.statement", "shown"},
                      {"data/sample/4.in.statement", "only shown"}};
    const std::string tests = "sample/1 sample/2 sample/3 secret/1";
    CHECK(shown_samples(presented(icpc_package("", tests) | files)) ==
          "sample/1=1\n2|1|- sample/2=1|out|- sample/3=1|shown|- sample/4=only shown|-|-");
    CHECK_THAT(shown_samples(presented(legacy_package("", tests) | files)),
               contains("sample/2=1|1|-"));
    CHECK(shown_samples(presented(icpc_package("type: submit-answer", "sample/1 secret/1"))) ==
          "sample/1=1|1|-");
}

TEST_CASE("an interactor's settings are never presented") {
    const Presentation shown =
        presented(icpc_package("type: interactive", "sample/1 sample/2 secret/1") |
                  Files{{"output_validator/talk.py", ""},
                        {"data/sample/1.interaction", "<1"},
                        {"data/sample/3.interaction", "<3"},
                        {"data/secret/1.interaction", "<secret"}});
    CHECK(shown_samples(shown) == "sample/1=-|-|<1 sample/3=-|-|<3");
    check_mentions(join(shown.warnings, "\n"), {"data/sample/2: left out"});

    const Files polygon = polygon_package(
        {.tests = {"sample='true'"},
         .assets = "<interactor><source path='files/check.py' type='python.3'/></interactor>"});
    CHECK(presented(polygon).samples.empty());
    CHECK(shown_samples(presented(polygon | Files{{"statements/english/example.01", "1"}})) ==
          "example.01=1|-|-");
}

TEST_CASE("the rules of generators.yaml give samples, some only once they are generated") {
    Problem problem = problem_of(icpc_package() | Files{{"submissions/accepted/a.py", ""},
                                                        {"generators/g.py", ""},
                                                        {"generators/m.in", "real"},
                                                        {"generators/m.in.statement", "copied"},
                                                        {"generators/generators.yaml", R"(data:
  sample:
    data:
      a: {in: "1", ans: "2", out: "3"}
      b: {copy: m, ans.statement: {link: in.statement}}
      c: {interaction: "<1"}
      d: g.py
)"}});
    const std::string given = "sample/a=1|3|- sample/b=copied|copied|- sample/c=-|-|<1 ";
    CHECK(package::read_presentation(problem).awaits_generation);
    CHECK(shown_samples(package::read_presentation(problem)) == given + "sample/d=-|-|-");

    const TestFolder made;
    problem.tests.at(2).input = problem.tests.at(2).answer = made.write("made", "7");
    CHECK_FALSE(package::read_presentation(problem).awaits_generation);
    CHECK(shown_samples(package::read_presentation(problem)) == given + "sample/d=7|7|-");
}

TEST_CASE("Polygon's examples stand for its tests, and its tutorial stays behind") {
    const Files files =
        polygon_package(
            {.tests = {"sample='true'", ""},
             .after_assets = "<names><name language='russian' value='Summa'/></names>"}) |
        Files{{"statement-sections/russian/legend.tex", "Add."},
              {"statement-sections/russian/tutorial.tex", "Use plus."}};
    const Presentation shown = presented(files);
    CHECK(shown.title == "Summa");
    REQUIRE(shown_statements(shown) == "ru:latex:statement-sections/russian");
    CHECK(shown.statements[0].source.view() == "\\problemname{Summa}\n\nAdd.\n");
    CHECK(shown_samples(shown) == "tests/01=1|1|-");
    const std::string folder = "statements/russian/";
    CHECK(shown_samples(presented(
              files | Files{{folder + "example.01", "1\r\n"}, {folder + "example.02", "2"}})) ==
          "example.01=1|1|- example.02=2|-|-");
    CHECK(shown_samples(
              presented(files | Files{{folder + "problem-properties.json",
                                       R"({"sampleTests":[{"input":"4\r\n","output":"5"}]})"}})) ==
          "example.01=4|5|-");
}

TEST_CASE("a problem's copy keeps Polygon's hidden statements, and those beside a bad link") {
    const TestFolder folder;
    const fs::path root =
        write_files(folder, "p",
                    polygon_package() | Files{{"statements/.pdf/english/problem.pdf", ""},
                                              {"statements/english/problem.tex", ""}});
    fs::create_symlink("nowhere", root / "statements/english/picture.png");
    const package::Inventory copy = package::take_inventory(root, "", {});
    CHECK(copy.files.contains("problems/p/statements/.pdf/english/problem.pdf"));
    CHECK(copy.files.contains("problems/p/statements/english/problem.tex"));
}

TEST_CASE("a CMS task's statement is given without its solution") {
    const Presentation shown =
        presented(cms_to_present() |
                  Files{{"testo/italian.tex", "Somma.\\begin{solution}Usa +.\\end{solution}"},
                        {"testo/testo.pdf", ""},
                        {"testo/soluzione.tex", ""}});
    CHECK(shown.title == "Adding");
    REQUIRE(shown_statements(shown) == "it:latex:testo/italian.tex");
    CHECK(shown.statements[0].source.view() == "Somma.");
    check_mentions(join(shown.warnings, "\n"), {"testo/italian.tex", "testo/testo.pdf: left out"});
    CHECK(shown_samples(shown) == "subtask1/000=word 1|-|-");
    CHECK(shown.awaits_generation);
}

TEST_CASE("where there is a grader, only the published examples are presented") {
    const Files cms = cms_to_present() | Files{{"sol/grader.cpp", ""}};
    CHECK(
        presented(cms | Files{{"att/input.txt", "word"}, {"att/output.txt", ""}}).samples.empty());
    check_mentions(join(presented(cms).warnings, "\n"), {"secret words"});
    CHECK(shown_samples(presented(
              cms | Files{{"att/input0.txt", "1"}, {"att/output0.txt", "2"}})) == "input0=1|2|-");

    const Files tps{{"problem.json", R"({"code": "add", "name": "Adding", "time_limit": 1,
                       "memory_limit": 67108864, "task_type": "Batch", "task_type_params": "{}"})"},
                    {"subtasks/00-samples.json", R"({"score": 100, "testcases": ["0"]})"},
                    {"tests/0.in", "word 1"},
                    {"tests/0.out", "word 2"},
                    {"graders/grader.cpp", ""},
                    {"statements/en_US.pdf", ""}};
    CHECK(presented(tps).title == "Adding");
    CHECK(shown_statements(presented(tps)) == "en-US:pdf:statements/en_US.pdf");
    CHECK(presented(tps).samples.empty());
    CHECK(shown_samples(presented(tps | Files{{"public/examples/01.in", "1"}})) == "01=1|-|-");
}

TEST_CASE("task.md gives a statement in each of its languages") {
    const Presentation shown = presented(
        {{"info.toml",
          "title = 'Sum'\ntimelimit = 1\n[[tests]]\nname = 'example.in'\nnumber = 1\n[params]\nN = "
          "9\n"},
         {"task.md",
          "## @{keyword.input}\n@{lang.ja}\nja\n@{lang.en}\nen\n@{lang.end}\n@{param.N} @{odd}\n"},
         {"gen/example_00.in", "1\n"},
         {"sol/correct.cpp", ""},
         {"checker.cpp", ""},
         {"verifier.cpp", ""}});
    CHECK(shown.title == "Sum");
    REQUIRE(shown_statements(shown) == "en:markdown:task.md ja:markdown:task.md");
    CHECK(shown.statements[0].source.view() == "## Input\nen\n9 @{odd}\n");
    CHECK(shown.warnings.size() == 1);
    CHECK(shown_samples(shown) == "example_00=1|-|-");
}

TEST_CASE("no statement is a secret test, or lies outside the package") {
    const TestFolder folder;
    const fs::path root =
        write_files(folder, "p", icpc_package() | Files{{"statement/problem.de.md", ""}});
    folder.write("outside.md", "private");
    fs::create_symlink("../../outside.md", root / "statement/problem.en.md");
    fs::create_symlink("../data/secret/1.in", root / "statement/problem.fr.md");
    const Presentation shown = package::read_presentation(package::read_problem(root, {}));
    CHECK(shown_statements(shown) == "de:markdown:statement/problem.de.md");
    REQUIRE(shown.warnings.size() == 2);
    CHECK(shown.warnings[0].starts_with("statement/problem.en.md: left out: is a link"));
    CHECK_THAT(shown.warnings[1], contains("secret test"));
}

TEST_CASE("what is too large to present is left out with a warning") {
    Files files{{"statement.md", "Add."},
                {"1.in", "secret"},
                {"1.ans", "secret"},
                {"sample0.in", std::string(mib + 1, '1')},
                {"sample0.ans", "1"}};
    for (int number = 1; number <= 8; ++number) {
        const std::string stem = "sample" + std::to_string(number);
        files[stem + ".in"] = files[stem + ".ans"] = std::string(mib, '1');
    }
    const Presentation shown = presented(files);
    CHECK(shown_statements(shown) == ":markdown:statement.md");
    REQUIRE(shown.samples.size() == 9);
    CHECK_FALSE(shown.samples.front().input.has_value());
    CHECK_FALSE(shown.samples.back().answer.has_value());
    check_mentions(join(shown.warnings, "\n"), {"sample0.in: left out: is larger than 1 MiB",
                                                "sample8.ans: left out", "16 MiB"});
}

}  // namespace
}  // namespace judge::fixtures
