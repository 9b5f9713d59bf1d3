#include "package/tps/working.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/olympiad/lines.hpp"
#include "package/olympiad/task.hpp"
#include "package/package.hpp"
#include "package/tps/gen_data.hpp"

namespace judge::package {
namespace {

constexpr std::string_view problem_json_keys =
    "name code title description type time_limit memory_limit has_grader grader_name has_checker "
    "has_manager num_processes user_io cpp_enabled java_enabled pascal_enabled python_enabled "
    "tps_web_url score_precision score_mode feedback_level";

// Each task has its own copy of TPS's scripts, which differ by version and which juries edit.
void follow_run_script(const fs::path& script, CommunicationTask& task) {
    task.has_log = holds_word(read_text(script, mib).view(), "manager_log");
    for (const ScriptLine& line : read_script(script)) {
        const std::size_t start = line.text.find("/exec.sh");
        if (start == line.text.npos || line.text.starts_with('#')) continue;
        const std::string arguments = line.text.substr(start, line.text.find('<', start) - start);
        task.standard_streams =
            arguments.find("2sol") == arguments.npos && !holds_word(arguments, "m2g");
        task.always_indexed = arguments.find("\"$i\"") != arguments.npos ||
                              arguments.find("\"${i}\"") != arguments.npos;
        return;
    }
    throw InputError(script.string(), "has no line that starts the solution through exec.sh",
                     "Restore it, or remove it and state \"user_io\" in problem.json");
}

class WorkingReader {
public:
    WorkingReader(const TaskFolder& folder, const Yaml& settings, Reading reading)
        : folder_(folder),
          settings_(settings),
          reading_(reading),
          problem_(olympiad_problem(Format::tps, folder.root(), settings["name"])) {}

    Problem read() {
        settings_.warn_of_unknown_keys(problem_json_keys, problem_.warnings);
        read_task_type();
        read_olympiad_limits(settings_["time_limit"], settings_["memory_limit"], mib, problem_);
        const auto file = folder_.find("solutions.json");
        const Yaml solutions = file ? load_json(*file) : Yaml();
        find_solvers(solutions);
        read_subtasks(load_json(folder_.require("subtasks.json")));
        if (reading_ == Reading::whole) read_verdicts(solutions);
        return std::move(problem_);
    }

private:
    void read_task_type() {
        const std::string type = read_tps_type(settings_["type"]);
        if (settings_["has_grader"].flag(type != "outputonly")) read_graders();
        const bool has_manager = settings_["has_manager"].flag(type == "communication");
        if (has_manager != (type == "communication"))
            settings_["has_manager"].fail("only a Communication task has a manager, and it must",
                                          "Remove the key, or change the type");
        if (settings_["has_checker"].flag(!has_manager || always_has_checker())) {
            problem_.checkers.push_back(
                require_tps_program(folder_, "checker/checker",
                                    settings_["has_checker"].or_else(settings_["type"]), problem_));
        }
        if (type == "outputonly") problem_.task = OutputOnlyTask();
        if (has_manager) problem_.task = read_communication();
    }

    // Early versions of the scripts know no has_checker.
    bool always_has_checker() const {
        const auto script = folder_.find("scripts/internal/problem_data.sh");
        return script && !holds_word(read_text(*script, mib).view(), "HAS_CHECKER");
    }

    void read_graders() {
        const std::string name = settings_["grader_name"].text("grader");
        Strings folders;
        for (const auto& [folder, key] : {std::pair{"cpp", "cpp_enabled"},
                                          {"java", "java_enabled"},
                                          {"pas", "pascal_enabled"},
                                          {"py", "python_enabled"}}) {
            if (settings_[key].flag(true)) folders.push_back(std::string("grader/") + folder);
        }
        if (folder_.read_graders(folders, {name}, problem_)) return;
        settings_["has_grader"]
            .or_else(settings_["type"])
            .fail("calls for a grader such as grader/cpp/" + name + ".cpp, which is missing",
                  "Add it, or state \"has_grader\": false");
    }

    CommunicationTask read_communication() {
        CommunicationTask task{
            .manager = require_tps_program(folder_, "grader/manager", settings_["type"], problem_),
            .processes = read_process_count(settings_["num_processes"]),
            .always_indexed = true,
            .has_log = true,
            .output_is_checked = !problem_.checkers.empty()};
        auto script = folder_.find("scripts/templates/run.judge.communication.sh");
        if (!script) script = folder_.find("scripts/templates/run.judge.sh");
        if (script) follow_run_script(*script, task);
        if (const Yaml streams = settings_["user_io"])
            task.standard_streams = streams.choice({"fifo_io", "std_io"}) == "std_io";
        return task;
    }

    void find_solvers(const Yaml& solutions) {
        std::string standard =
            cpp_standard_in(folder_.find("scripts/internal/compile_solution.sh"));
        if (standard.empty()) standard = cpp_standard_in(folder_.find("scripts/compile.sh"));
        const auto add = [&](const std::string& name, const fs::path& path) -> const Solver& {
            return problem_.solvers.emplace_back(
                Solver{.name = "solution/" + name,
                       .path = path,
                       .language = has({".cpp", ".cc"}, suffix_of(name)) ? standard : ""});
        };
        Strings listed;
        for (const auto& [name, entry] : solutions.entries()) {
            entry.warn_of_unknown_keys("verdict except", problem_.warnings);
            const bool is_model = to_lower(entry["verdict"].text()) == "model_solution";
            if (is_model && problem_.answer_maker)
                entry.fail("is a second model_solution", "Make one of them correct");
            listed.push_back(name);
            if (!is_model && reading_ != Reading::whole && !folder_.find("solution/" + name))
                continue;
            const Solver& solver = add(name, folder_.require("solution/" + name, entry.place()));
            if (is_model) problem_.answer_maker = read_solver(solver, problem_);
        }
        for (const fs::path& file : folder_.list("solution")) {
            const bool is_program = has({".cpp", ".cc", ".java", ".pas", ".py"}, suffix_of(file));
            if (is_program && !has(listed, file.filename().native()))
                add(file.filename(), folder_.require(file));
        }
    }

    void read_subtasks(const Yaml& json) {
        json.warn_of_unknown_keys("subtasks global_validators subtask_sensitive_validators",
                                  problem_.warnings);
        TpsTests tests = read_tps_tests(folder_, problem_);
        std::multimap<double, OlympiadSubtask> by_index;
        Strings names;
        for (const auto& [name, entry] : json["subtasks"].required().entries()) {
            names.push_back(name);
            entry.warn_of_unknown_keys("index score validators", problem_.warnings);
            OlympiadSubtask subtask{
                .name = name,
                .place = entry.place(),
                .points = *entry["score"].required().number(0, most_subtask_points),
                .tests = tests.by_subtask[name].tests};
            add_calls(json["global_validators"], "", subtask);
            add_calls(json["subtask_sensitive_validators"], name, subtask);
            add_calls(entry["validators"], "", subtask);
            for (const std::size_t test : subtask.tests)
                tests.script.tests[test].sample |= name == "samples";
            by_index.emplace(entry["index"].number(-1e9, 1e9).value_or(0), std::move(subtask));
        }
        for (const auto& [name, members] : tests.by_subtask) {
            if (has(names, name)) continue;
            throw InputError(members.place, "subtasks.json has no subtask '" + name + "'",
                             suggest(name, names, "Add it there, with its score"));
        }
        std::vector<OlympiadSubtask> subtasks;
        for (auto& [index, subtask] : by_index) subtasks.push_back(std::move(subtask));
        arrange_subtasks(resolve_tests(tests.script, folder_, reading_, problem_), subtasks,
                         Subtask::ScoreAggregation::min, problem_);
    }

    /// `{subtask}` is filled in only if `name` is given.
    void add_calls(const Yaml& commands, const std::string& name, OlympiadSubtask& subtask) {
        if (!subtask.validation.calls) subtask.validation.calls.emplace();
        if (reading_ == Reading::for_grading) return;
        for (const Yaml& command : commands.items()) {
            const ScriptLine line{
                name.empty() ? command.text() : replace_all(command.text(), "{subtask}", name),
                command.place()};
            const Strings words = line.words_of(line.text);
            if (words.empty()) continue;
            const auto [known, is_new] =
                validators_.emplace(words.front(), problem_.validators.size());
            if (is_new) {
                folder_.require("validator/" + words.front(), line.place);
                problem_.validators.push_back(
                    {read_tps_program(folder_, "validator/" + words.front(), problem_),
                     InputValidator::Kind::testlib});
            }
            subtask.validation.calls->push_back({known->second, {words.begin() + 1, words.end()}});
        }
    }

    static Promise read_verdict(const Yaml& verdict) {
        if (const auto promise = promise_of_verdict(verdict.required().text())) return *promise;
        verdict.fail("'" + verdict.text() + "' is not a verdict",
                     "Use correct, incorrect, time_limit, memory_limit, runtime_error, failed, "
                     "time_limit_and_runtime_error or partially_correct");
    }

    void read_verdicts(const Yaml& solutions) {
        Strings all;
        for (const Group& group : problem_.root.subgroups) all.push_back(group.name);
        auto solver = problem_.solvers.begin();
        for (const auto& [name, entry] : solutions.entries()) {
            Strings rest = all;
            Strings correct;
            for (const auto& [subtask, verdict] : entry["except"].entries()) {
                const Promise promise = read_verdict(verdict);
                if (std::erase(rest, subtask) == 0) {
                    problem_.warnings.push_back(
                        verdict.place() +
                        ": there is no such subtask. Mend the name, or remove it.");
                } else if (promise.kind == Promise::Kind::correct) {
                    correct.push_back(subtask);
                } else {
                    add_promise(promise, "solutions.json", {subtask}, problem_, *solver);
                }
            }
            const Promise promise = read_verdict(entry["verdict"]);
            if (promise.kind == Promise::Kind::correct) {
                append(correct, rest);
            } else if (!rest.empty()) {
                add_promise(promise, "solutions.json", rest, problem_, *solver);
            }
            if (!correct.empty()) add_promise({}, "solutions.json", correct, problem_, *solver);
            ++solver;
        }
    }

    const TaskFolder& folder_;
    const Yaml& settings_;
    Reading reading_;
    Problem problem_;
    std::map<std::string, std::size_t> validators_;
};

}  // namespace

Problem read_working_layout(const TaskFolder& folder, const Yaml& settings, Reading reading) {
    return WorkingReader(folder, settings, reading).read();
}

}  // namespace judge::package
