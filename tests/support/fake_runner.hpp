// An exec::Runner that starts no process, and a Context on it. A fake program's source is the name
// of a function, which the test gives.
#pragma once

#include "grade/grade.hpp"
#include "prepare/prepare.hpp"
#include "support/packages.hpp"

namespace judge::fixtures {

/// What a fake program is given, and what it leaves.
struct FakeRun {
    const exec::Command& command;
    int scratch;
    exec::RunResult result{.stack_limit_bytes = UINT64_MAX};
    std::string output;
    std::string errors;

    std::string input() const { return std::string(command.input.view()); }
    std::string file(const std::string& name) const {
        return std::string(command.inputs.at(name).view());
    }
    /// As an ICPC checker answers.
    void decide(bool accepted, const Files& feedback = {}) {
        result.exit_code = accepted ? 42 : 43;
        for (const auto& [name, text] : feedback) write_file_at(scratch, "feedback/" + name, text);
    }
};

/// Makes `secret/2` with the program `generator`, and its answer with `echo`.
inline Files generated_test(const std::string& generator) {
    return {{"generators/judge.yaml",
             "version: 1\nsolver: accepted/a.fake\ntests: {secret/2: {generator: g.fake}}"},
            {"generators/g.fake", generator},
            {"submissions/accepted/a.fake", "echo"}};
}

using FakeProgram = std::function<void(FakeRun&)>;

class FakeRunner final : public exec::Runner {
public:
    /// By their sources. Any other source does not compile.
    std::map<std::string, FakeProgram> programs{
        {"echo", [](FakeRun& run) { run.output = run.input(); }},
        {"wrong", [](FakeRun& run) { run.output = "wrong\n"; }},
        {"crash", [](FakeRun& run) { run.result.exit_code = 7; }}};

    /// How often the program with this source has been started.
    std::size_t runs_of(const std::string& source);

    const sandbox::Ready& isolation() override { return isolation_; }
    std::unique_ptr<exec::Process> start(exec::Command command) override;

private:
    FakeProgram program_for(const exec::Command& command);

    sandbox::Ready isolation_{.confinement = sandbox::Confinement::landlock};
    std::mutex mutex_;
    std::map<std::string, std::size_t> runs_;
};

/// A cache, a language whose files end in `.fake`, and room for packages.
class FakeHost {
public:
    explicit FakeHost(std::size_t workers = 1) : workers_(workers) { set_flags(""); }

    /// Changes the language's flags, as a user would between two commands.
    void set_flags(const std::string& flags);
    grade::Context& context() { return *context_; }

    Problem read(const Files& package, Reading reading = Reading::for_grading) const;
    grade::Prepared prepare(const Files& package, const prepare::Options& options = {});
    Verdict grade(const grade::Prepared& problem, const std::string& source,
                  const grade::Options& options = {});

    TestFolder folder;
    FakeRunner runner;

private:
    std::size_t workers_;
    cache::Cache cache_{folder / "cache", 64 * mib};
    std::optional<grade::Context> context_;
};

}  // namespace judge::fixtures
