// A problem with one accepted solver, and one whose result on each test is written out.
#pragma once

#include <algorithm>
#include <csignal>

#include "support/fake_runner.hpp"
#include "verify/verify.hpp"

namespace judge::fixtures {

/// The time limit is 1 s, and each test's input and answer is its own name.
class ScriptedSolver {
public:
    explicit ScriptedSolver(const std::string& tests, std::size_t workers = 1) : host(workers) {
        for (const std::string& name : split_words(tests)) files = files | icpc_tests(name, name);
        host.runner.programs["scripted"] = [this](FakeRun& run) { play(run); };
        host.runner.programs["edited"] = host.runner.programs["scripted"];
    }

    /// `rule` is the solver's entry in submissions.yaml.
    ProblemReport verify(const std::string& rule, const verify::Options& options = {}) {
        runs_.clear();
        const Files package =
            files | Files{{"submissions/submissions.yaml", "other/s.fake: " + rule}};
        return verify::verify_problem(write_files(host.folder, "p", package), options,
                                      host.context());
    }

    /// Those of the last `verify`, each with the seconds that it was allowed: "secret/1:2
    /// secret/2:1".
    std::string runs() const { return join(runs_, " "); }

    FakeHost host;
    Files files = icpc_package("", "") | Files{{"submissions/accepted/a.fake", "echo"},
                                               {"submissions/other/s.fake", "scripted"}};
    /// By the test's name: "WA", "RTE", or the seconds that it needs. It passes the others at once.
    std::map<std::string, std::string> script;

private:
    void play(FakeRun& run) {
        const Duration allowed = run.command.limits.cpu_time;
        const std::lock_guard lock(mutex_);
        // In whole seconds, which leaves out the overtime.
        runs_.push_back(run.input() + ":" + std::to_string(allowed / std::chrono::seconds(1)));
        const std::string part = script.contains(run.input()) ? script.at(run.input()) : "0";
        run.output = part == "WA" ? "wrong" : run.input();
        if (part == "RTE") run.result.exit_code = 7;
        const Duration needed = from_seconds(parse_number(part).value_or(0));
        if (needed > allowed) {
            run.result.stop = exec::Stop::cpu_time;
            run.result.signal = SIGKILL;
        }
        run.result.cpu_time = run.result.wall_time =
            std::min(needed, allowed + std::chrono::milliseconds(1));
    }

    std::mutex mutex_;
    Strings runs_;
};

/// Makes the problem a scored one, in which each of these groups of `secret` is worth 10.
inline Files scored_groups(const Strings& groups, const std::string& aggregation) {
    Files files = icpc_package("type: scoring", "");
    files["data/secret/test_group.yaml"] = "max_score: " + std::to_string(10 * groups.size());
    for (const std::string& group : groups) {
        files["data/secret/" + group + "/test_group.yaml"] =
            "max_score: 10\nscore_aggregation: " + aggregation;
    }
    return files;
}

}  // namespace judge::fixtures
