// Polygon packages: what problem.xml says, and how its points are scored.
#include "support/packages.hpp"
#include "support/scripted_results.hpp"

namespace judge::fixtures {
namespace {

Files with_testset(const std::string& name, const std::string& attributes = "",
                   const std::string& main_attributes = "", int milliseconds = 1500) {
    const std::string testset =
        "<testset name='" + name + "'><time-limit>" + std::to_string(milliseconds) +
        "</time-limit><memory-limit>33554432</memory-limit>"
        "<input-path-pattern>more/%d</input-path-pattern>"
        "<answer-path-pattern>more/%d.a</answer-path-pattern><tests><test " +
        attributes + "/></tests></testset>";
    return polygon_package({.tests = {main_attributes}, .testsets = testset}) |
           Files{{"more/1", "2\n"}, {"more/1.a", "2\n"}};
}

Files with_xml_changed(Files files, const std::string& from, const std::string& to) {
    std::string& xml = files["problem.xml"];
    check_mentions(xml, {from});
    xml = replace_all(xml, from, to);
    return files;
}

TEST_CASE("problem.xml gives the id, the limits, the tests and a testlib checker") {
    const Problem problem = problem_of(polygon_package({.tests = {"sample='true'", ""}}));
    CHECK(
        join({problem.id, seconds_text(problem.limits.time), size_text(problem.limits.memory_bytes),
              names_in(problem.tests), names_in(problem.checkers), task_of(problem)},
             ", ") == "mirror, 1.5 s, 32 MiB, tests/01 tests/02, check.py, standard streams");
    CHECK(problem.protocol == Protocol::testlib);
    CHECK(problem.tests.at(0).sample);
    CHECK_FALSE(problem.tests.at(1).sample);
}

TEST_CASE("Polygon's file names are the submission's unless there is an interactor") {
    const auto task = [](const char* judging, const char* assets = "") {
        return task_of(problem_of(polygon_package({.judging = judging, .assets = assets}) |
                                  Files{{"files/talk.py", ""}}));
    };
    CHECK(task("input-file='in.txt' output-file='out.txt'") == "in.txt > out.txt");
    CHECK(task("input-file='stdin' output-file='stdout'") == "standard streams");
    CHECK(task("input-file='in.txt'", "<interactor><source path='files/talk.py'/></interactor>") ==
          "interactor talk.py");
}

TEST_CASE("a missing Polygon test is made by its command, whose quoted words stay together") {
    const Problem problem =
        problem_of(polygon_package({.tests = {R"(cmd='gen.exe "a  b" "" c' from-file='3')"}}) |
                   Files{{"tests/01", absent}, {"tests/01.a", absent}, {"files/gen.py", ""}});
    const Recipe recipe = problem.tests.at(0).recipe.value();
    CHECK(problem.generators.at(recipe.generator.value()).name == "gen.py");
    CHECK(join(recipe.arguments, "|") == "a  b||c");
    CHECK(recipe.written_file == "3");
    CHECK(problem.answer_maker.value().name == "a.py");
}

TEST_CASE("only a checker that asks is told the group") {
    const auto arguments = [](const char* checker) {
        const Files files = polygon_package({.tests = {"group='big'"}});
        return join(
            problem_of(files | Files{{"files/check.py", checker}}).tests.at(0).checker_arguments,
            " ");
    };
    CHECK(arguments("checker.group()") == "--testset tests --group big");
    CHECK(arguments("pass").empty());
}

TEST_CASE("a grader is not built into a checker that names it") {
    const Problem problem = problem_of(
        polygon_package({.resources = "<file path='files/grader.py' for-types='python.*'>"
                                      "<assets><asset name='solution'/></assets></file>"}) |
        Files{{"files/check.py", "import os  # grader\nexit(os.path.exists('grader.py'))"},
              {"files/grader.py", ""}});
    CHECK(names_in(problem.checkers.at(0).files) == "check.py");
    CHECK_THAT(names_in(problem.library), !contains("grader.py"));
}

TEST_CASE("the other spellings of Polygon's specification are read") {
    Files files =
        with_xml_changed(with_xml_changed(polygon_package(), R"(<checker type="testlib">)",
                                          "<programs><program name='checker'>"),
                         "</checker>", "</program></programs>");
    files["problem.xml.polygon"] = std::exchange(files["problem.xml"], absent);
    const Problem problem = problem_of(files);
    CHECK(names_in(problem.checkers) == "check.py");
    CHECK(problem.protocol == Protocol::testlib);
}

TEST_CASE("a Polygon package that cannot be graded is refused by file, cause and remedy") {
    const auto refused = [](const Files& files, Strings phrases) {
        phrases.emplace_back("problem.xml");
        return Malformed{files, phrases};
    };
    const auto with_group = [](const char* group) {
        return polygon_package({.tests = {"group='a' points='1'"}, .groups = group});
    };
    check_refusals(
        polygon_package(),
        {refused(polygon_package({.judging = "run-count='2'"}), {"run-count", "multi-pass"}),
         refused(polygon_package({.after_assets = "<tags><tag value='run-twice'/></tags>"}),
                 {"twice", "multi-pass"}),
         refused(polygon_package({.judging = "input-file='../x'"}), {"plain file name"}),
         refused(polygon_package({.judging = "<"}), {"problem.xml:2"}),
         refused(polygon_package({.assets = "<arbiter/>"}), {"arbiters", "groups and points"}),
         refused(polygon_package({.assets = "<scorer/>"}), {"scorers", "groups and points"}),
         refused(polygon_package({.assets = "<strategy/>"}), {"strategies", "Convert it"}),
         {polygon_package({.assets = "<interactor><source path='../a.py'/></interactor>"}),
          {"outside the package"}},
         {{{"files/check.py", absent}}, {"files/check.py"}},
         refused({{"tests/01", absent}}, {"tests/01 is missing", "full package"}),
         refused(polygon_package({.tests = {"cmd='other 1'"}}) | Files{{"tests/01", absent}},
                 {"no generator 'other'", "full package"}),
         refused(polygon_package({.tests = {"cmd='gen \"1'"}}) | Files{{"tests/01", absent}},
                 {"leaves a quote open", "Close it"}),
         refused(with_group("<group name='a'><dependencies><dependency group='a'/>"
                            "</dependencies></group>"),
                 {"depends on itself", "Mend its dependencies"}),
         refused(with_group("<group name='a'><dependencies><dependency group='b'/>"
                            "</dependencies></group>"),
                 {"'b', which has no tests", "Mend its dependencies"}),
         refused(with_group("<group name='a' points-policy='best'/>"), {"'best'", "Use each-test"}),
         refused(with_testset("slow", "", "", 9000), {"limits of their own", "all the same"})});
}

TEST_CASE("every Polygon testset counts for the verdict") {
    check_scenarios(problem_of(with_testset("hacks")), {{"AC WA", "WA -/-", "AC WA", "more/1"}});
}

TEST_CASE("other testsets score only if the one called tests does not") {
    const Problem alone = problem_of(with_testset("subtask", "points='30'"));
    check_scenarios(alone, {{"AC AC", "AC 30/30"}, {"AC WA", "WA 0/30"}});
    CHECK(remarks_on(alone).empty());
    const Problem both = problem_of(with_testset("subtask", "points='30'", "points='70'"));
    check_scenarios(both, {{"AC AC", "AC 70/70"}, {"AC WA", "WA 70/70"}});
    check_mentions(remarks_on(both), {"only 'tests' for the score"});
}

TEST_CASE("the points of pretests are not totalled again") {
    check_scenarios(problem_of(with_testset("pretests")), {{"AC:3 AC:3", "AC 3/-"}});
}

TEST_CASE("Polygon's groups are scored by their policies, after those that they depend on") {
    const Problem problem = problem_of(
        polygon_package({.tests = {"group='late' points='50'", "group='each' points='5'",
                                   "group='whole' points='10'", "group='each' points='5'",
                                   "group='whole' points='10'", "group='each' points='5'",
                                   "group='least'", "group='least'"},
                         .groups = R"(<group name="each" points-policy="each-test"/>
            <group name="whole" points-policy="complete-group"/>
            <group name="least" points="15" points-policy="complete-group"/>
            <group name="late"><dependencies><dependency group="whole"/></dependencies></group>)"}));
    CHECK(replace_all(names_in(problem.tests), "tests/0", "") == "3 5 1 2 4 6 7 8");
    const Verdict verdict = play_script(problem, "AC WA AC AC AC:2 WA AC:12 AC");
    CHECK(standing_of(verdict) == "WA 19/100");
    CHECK(group_standings(verdict) ==
          "whole WA 0/20, late SKIP 0/50, each WA 7/15, least AC 12/15");
}

TEST_CASE("no points are a pass on a test that is worth none") {
    const std::string policy = GENERATE("each-test", "complete-group");
    check_scenarios(
        problem_of(polygon_package(
            {.tests = {"group='0' points='0'", "group='1' points='9'"},
             .groups = "<group name='0' points-policy='" + policy +
                       "'/><group name='1'><dependencies><dependency group='0'/></dependencies>"
                       "</group>"})),
        {{"WA:0 AC:9", "AC 9/9"}, {"WA:0 WA:0", "WA 0/9", "AC WA"}});
}

TEST_CASE("no points fail a group that alone has points") {
    check_scenarios(
        problem_of(polygon_package(
            {.tests = {"group='1' points='0'"},
             .groups = "<group name='1' points='20' points-policy='complete-group'/>"})),
        {{"WA:0", "WA 0/20"}, {"AC", "AC 20/20"}});
}

TEST_CASE("a group whose tests add up to other points keeps its own, with a warning") {
    const Problem problem = problem_of(polygon_package(
        {.tests = Strings(2, "group='1' points='10'"),
         .groups = "<group name='1' points='50' points-policy='complete-group'/>"}));
    check_scenarios(problem, {{"AC AC", "AC 50/50"}});
    check_mentions(remarks_on(problem), {"add up to 20"});
}

TEST_CASE("no percent is a failure even on a test that is worth no points") {
    check_scenarios(
        problem_of(polygon_package({.tests = {"points='0'", "points='9'"},
                                    .judging = "treat-points-from-checker-as-percent='true'"})),
        {{"WA:0 AC:100", "WA 9/9", "WA AC"}, {"AC:100 AC:50", "AC 4.5/9"}});
}

TEST_CASE("tests go on past a failure only if the checker may give points") {
    const Files files = polygon_package({.tests = {"", "", "points='0'"}});
    check_scenarios(problem_of(files), {{"WA AC:2.5 AC:4", "WA 6.5/-", "WA AC AC"}});
    check_scenarios(problem_of(files | Files{{"files/check.py", "pass"}}),
                    {{"WA AC AC", "WA -/-", "WA SKIP SKIP"}});
}

}  // namespace
}  // namespace judge::fixtures
