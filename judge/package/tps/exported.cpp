#include "package/tps/exported.hpp"

#include <algorithm>

#include "package/olympiad/task.hpp"
#include "package/package.hpp"

namespace judge::package {
namespace {

struct TypeParameters {
    bool has_grader = true;
    BatchTask batch;
    std::size_t processes = 1;
    bool standard_streams = true;
};

// The first version of the export has a JSON object inside a text, and the second has CMS's own
// list.
TypeParameters read_type_parameters(const Yaml& value, const std::string& type) {
    TypeParameters parameters;
    if (value.is_list()) {
        std::vector<Yaml> items = value.items();
        items.resize(3);
        if (type == "communication") {
            return {.has_grader = items[1].choice({"stub", "alone"}) == "stub",
                    .processes = read_process_count(items[0]),
                    .standard_streams = items[2].choice({"std_io", "fifo_io"}) == "std_io"};
        }
        if (type != "batch") return parameters;
        std::vector<Yaml> files = items[1].items();
        files.resize(2);
        return {.has_grader = items[0].choice({"grader", "alone"}) == "grader",
                .batch = {read_stream_file(files[0]), read_stream_file(files[1])}};
    }
    const Yaml map = value.is_map() ? value : Yaml::parse(value.text(), value.place());
    const std::string prefix = "task_type_parameters_" + type + "_";
    return {.has_grader = map[prefix + "compilation"].choice({"grader", "alone"}) == "grader",
            .batch = {read_stream_file(map[prefix + "io_0_inputfile"]),
                      read_stream_file(map[prefix + "io_1_outputfile"])},
            .processes = read_process_count(map[prefix + "num_processes"])};
}

void read_exported_type(const TaskFolder& folder, const Yaml& settings, Problem& problem) {
    const Yaml type = settings["task_type"];
    const std::string name = read_tps_type(type);
    const TypeParameters parameters = read_type_parameters(settings["task_type_params"], name);
    if (name != "outputonly" && parameters.has_grader &&
        !folder.read_graders({"graders"}, {"grader", "stub"}, problem))
        type.fail("calls for a grader such as graders/grader.cpp, which is missing",
                  "Add it, or export the task again");
    if (name == "communication") {
        problem.task = CommunicationTask{
            .manager = require_tps_program(folder, "graders/manager", type, problem),
            .processes = parameters.processes,
            .standard_streams = parameters.standard_streams};
        return;
    }
    problem.task = parameters.batch;
    if (name == "outputonly") problem.task = OutputOnlyTask();
    if (const auto checker = folder.find_program({"checker/checker"}))
        problem.checkers.push_back(read_tps_program(folder, *checker, problem));
}

// A file is named by the subtask's index and then its name, as in 00-samples.json.
OlympiadSubtask read_exported_subtask(const fs::path& file, const Strings& names,
                                      TestScript& script) {
    const Yaml json = load_json(file);
    const std::string stem = file.stem();
    const std::size_t dash = stem.find_first_not_of("0123456789");
    OlympiadSubtask subtask{
        .name = dash != stem.npos && stem[dash] == '-' ? stem.substr(dash + 1) : stem,
        .place = file.string(),
        .points = *json["score"].required().number(0, most_subtask_points)};
    for (const Yaml& test : json["testcases"].items()) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(names, test.text()) - names.begin());
        if (index == names.size())
            test.fail("there is no tests/" + test.text() + ".in", "Add it, or mend the name");
        subtask.tests.insert(index);
        script.tests[index].sample |= subtask.name == "samples";
    }
    return subtask;
}

// Each lies in a folder named after its verdict.
std::vector<Promise> find_exported_solvers(const TaskFolder& folder, Problem& problem) {
    std::vector<Promise> promises;
    for (const fs::path& verdict : folder.list("solutions")) {
        const auto promise = promise_of_verdict(verdict.filename());
        if (!promise) continue;
        for (const fs::path& file : folder.list(verdict)) {
            if (fs::is_directory(folder.root() / file)) continue;
            problem.solvers.push_back({.name = file, .path = folder.require(file)});
            promises.push_back(*promise);
            if (verdict.filename() == "model_solution")
                problem.answer_maker = read_solver(problem.solvers.back(), problem);
        }
    }
    return promises;
}

}  // namespace

Problem read_exported_layout(const TaskFolder& folder, const Yaml& settings, Reading reading) {
    Problem problem = olympiad_problem(Format::tps, folder.root(), settings["code"]);
    read_exported_type(folder, settings, problem);
    read_olympiad_limits(settings["time_limit"], settings["memory_limit"], 1, problem);
    const std::vector<Promise> promises = find_exported_solvers(folder, problem);

    const Strings names = stored_tps_tests(folder);
    TestScript script{.stored_inputs = names.size()};
    for (const std::string& name : names)
        script.tests.push_back(tps_test(name, (folder.root() / "tests" / (name + ".in")).string()));
    std::vector<OlympiadSubtask> subtasks;
    for (const fs::path& file : folder.list("subtasks")) {
        if (suffix_of(file) == ".json")
            subtasks.push_back(read_exported_subtask(folder.require(file), names, script));
    }
    std::vector<Test> tests = resolve_tests(script, folder, reading, problem);
    if (subtasks.empty()) {
        arrange_sum(std::move(tests),
                    100 / static_cast<double>(std::max<std::size_t>(names.size(), 1)), problem);
    } else {
        arrange_subtasks(std::move(tests), subtasks, Subtask::ScoreAggregation::min, problem);
    }
    for (std::size_t index = 0; index < promises.size(); ++index)
        add_promise(promises[index], "its folder", {}, problem, problem.solvers[index]);
    return problem;
}

}  // namespace judge::package
