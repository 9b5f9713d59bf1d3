#include "package/polygon/tests.hpp"

#include "package/polygon/groups.hpp"

namespace judge::package {
namespace {

ValidatorArguments validator_arguments(pugi::xml_node test, const std::string& testset) {
    const std::string group = test.attribute("group").value();
    Strings arguments{"--testset", test.attribute("testset").as_string(testset.c_str())};
    if (!group.empty()) append(arguments, {"--group", group});
    return {arguments};
}

class TestsetReader {
public:
    TestsetReader(const PolygonXml& xml, Problem& problem) : xml_(xml), problem_(problem) {}

    void read(pugi::xml_node judging) {
        // Older checkers would take these arguments for the name of a report.
        tells_checker_the_group_ =
            std::holds_alternative<BatchTask>(problem_.task) &&
            problem_.checkers.front().mentions({"checker.group(", "checker.testset("});
        std::vector<PolygonTestset> testsets;
        for (const pugi::xml_node node : judging.children("testset")) {
            PolygonTestset testset = read_testset(node);
            if (testset.tests.empty()) continue;
            read_limits(node, testsets.empty());
            testsets.push_back(std::move(testset));
        }
        if (!judging.child("testset")) xml_.refuse("has no testset");
        if (testsets.empty()) xml_.refuse("has no tests", "Add some");
        arrange_polygon_tests(std::move(testsets), xml_.origin(), problem_);
    }

private:
    void read_limits(pugi::xml_node testset, bool is_first) {
        const Duration time = from_seconds(
            xml_.number("time-limit", testset.child_value("time-limit"), 1, most_seconds * 1000) /
            1000);
        const auto memory_bytes = static_cast<std::uint64_t>(
            xml_.number("memory-limit", testset.child_value("memory-limit"), mib, most_mib * mib));
        Limits& limits = problem_.limits;
        if (!is_first && (time != limits.time || memory_bytes != limits.memory_bytes)) {
            xml_.refuse("testsets with limits of their own are not supported",
                        "Give them all the same, or remove a testset");
        }
        limits.time = time;
        limits.memory_bytes = memory_bytes;
    }

    // A test may bring a generator of its own.
    std::size_t generator_named(const std::string& word, pugi::xml_node test) {
        fs::path name = fs::path(replace_all(word, "\\", "/")).filename();
        if (suffix_of(name) == ".exe") name = name.stem();
        for (const pugi::xml_node owner : {test, xml_.root().child("files")}) {
            for (const pugi::xml_node program : owner.child("executables").children()) {
                const fs::path path = program.child("source").attribute("path").value();
                if (path.stem() != name && path.filename() != name) continue;
                const auto [known, is_new] = generators_.emplace(path, problem_.generators.size());
                if (is_new)
                    problem_.generators.push_back(
                        xml_.read_program(program, "generator", problem_));
                return known->second;
            }
        }
        xml_.refuse("there is no generator '" + word + "'", "Download the full package");
    }

    void need_main_solution() {
        if (problem_.answer_maker) return;
        const pugi::xml_node solution = xml_.root()
                                            .child("assets")
                                            .child("solutions")
                                            .find_child_by_attribute("solution", "tag", "main");
        if (!solution)
            xml_.refuse("has neither answers nor a main solution", "Download the full package");
        problem_.answer_maker = xml_.read_solution(solution);
    }

    Test read_test(pugi::xml_node node, const std::string& testset, const std::string& input,
                   const std::string& answer) {
        Test test{.name = input,
                  .input = xml_.find(input).value_or(""),
                  .answer = xml_.find(answer).value_or(""),
                  .points = xml_.points_of(node),
                  .sample = node.attribute("sample").as_bool(),
                  .validator_arguments = validator_arguments(node, testset)};
        if (tells_checker_the_group_) test.checker_arguments = test.validator_arguments.for_all;
        if (!test.input.empty() && !test.answer.empty()) return test;
        test.recipe.emplace();
        if (test.answer.empty()) need_main_solution();
        if (!test.input.empty()) return test;

        const auto words = split_polygon_command(node.attribute("cmd").value());
        if (!words)
            xml_.refuse("the command of the test " + input + " leaves a quote open", "Close it");
        const Strings& command = *words;
        if (command.empty())
            xml_.refuse("the test " + input + " is missing", "Download the full package");
        test.recipe->generator = generator_named(command.front(), node);
        test.recipe->arguments.assign(command.begin() + 1, command.end());
        test.recipe->written_file = node.attribute("from-file").value();
        return test;
    }

    PolygonTestset read_testset(pugi::xml_node testset) {
        PolygonTestset result{.name = testset.attribute("name").as_string("tests")};
        const std::string inputs(trim(testset.child_value("input-path-pattern")));
        const std::string answers(trim(testset.child_value("answer-path-pattern")));
        const auto count = static_cast<std::size_t>(
            xml_.number("test-count", testset.child("test-count").text().as_string("0"), 0, 1e6));
        pugi::xml_node node = testset.child("tests").child("test");
        for (std::size_t index = 1; node || index <= count;
             ++index, node = node.next_sibling("test")) {
            result.tests.push_back(read_test(node, result.name, xml_.numbered(inputs, index),
                                             xml_.numbered(answers, index)));
            result.memberships.emplace_back(node.attribute("group").value());
        }
        std::vector<PolygonGroup>& groups = result.groups;
        for (const pugi::xml_node group : testset.child("groups").children("group")) {
            const std::string policy = group.attribute("points-policy").as_string("each-test");
            if (policy != "each-test" && policy != "complete-group") {
                xml_.refuse("the points-policy '" + policy + "' is not supported",
                            "Use each-test or complete-group");
            }
            groups.push_back({group.attribute("name").value(), policy == "complete-group",
                              xml_.points_of(group)});
            for (const pugi::xml_node dependency :
                 group.child("dependencies").children("dependency")) {
                groups.back().dependencies.emplace_back(dependency.attribute("group").value());
            }
        }
        return result;
    }

    const PolygonXml& xml_;
    Problem& problem_;
    bool tells_checker_the_group_ = false;
    std::map<fs::path, std::size_t> generators_;
};

}  // namespace

void read_polygon_testsets(const PolygonXml& xml, Problem& problem) {
    TestsetReader(xml, problem).read(xml.root().child("judging"));
}

void read_polygon_self_tests(const PolygonXml& xml, pugi::xml_node program, const std::string& good,
                             std::vector<Test>& passing, std::vector<Test>& failing) {
    const pugi::xml_node testset = program.child("testset");
    std::size_t index = 0;
    for (const pugi::xml_node node : testset.child("tests").children("test")) {
        ++index;
        const auto name = [&](const char* pattern) {
            return testset.child(pattern)
                       ? xml.numbered(std::string(trim(testset.child_value(pattern))), index)
                       : "";
        };
        const Test test{.name = name("input-path-pattern"),
                        .input = xml.find(name("input-path-pattern")).value_or("/dev/null"),
                        .answer = xml.find(name("answer-path-pattern")).value_or("/dev/null"),
                        .output = xml.find(name("output-path-pattern")).value_or("/dev/null"),
                        .validator_arguments = validator_arguments(node, "tests")};
        const std::string verdict = to_lower(node.attribute("verdict").value());
        if (verdict == good) passing.push_back(test);
        if (has({"invalid", "wrong-answer", "presentation-error"}, verdict))
            failing.push_back(test);
    }
}

}  // namespace judge::package
