// judge verify
#include "verify/verify.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/reports.hpp"
#include "cli/strength_options.hpp"
#include "package/collection.hpp"
#include "package/locate.hpp"
#include "package/package.hpp"
#include "package/sources.hpp"
#include "report/verification_text.hpp"
#include "verify/baseline.hpp"

namespace judge::cli {
namespace {

// The package that the working folder lies in, if there is one.
std::vector<fs::path> problem_at_hand() {
    fs::path relative = ".";
    for (fs::path folder = fs::current_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (package::is_package(folder)) return {relative.lexically_normal()};
        relative /= "..";
    }
    return {};
}

std::vector<fs::path> problems_named(const Strings& names) {
    std::vector<fs::path> paths;
    std::error_code ignored;
    if (names.empty() && fs::is_directory("problems", ignored))
        paths = package::list_problems("problems");
    if (names.empty() && paths.empty()) paths = problem_at_hand();
    for (const std::string& name : names) {
        for (const fs::path& path : package::find_problems(package::locate_problem(name))) {
            const auto is_same = [&](const fs::path& other) {
                return fs::equivalent(path, other, ignored);
            };
            if (std::ranges::none_of(paths, is_same)) paths.push_back(path);
        }
    }
    if (!paths.empty()) return paths;
    throw InputError("./problems", "there are no problems here",
                     "Name a problem or a folder of problems, as in 'judge verify .'");
}

int exit_code_for(const Verification& verification) {
    for (const ProblemReport& report : verification) {
        if (std::ranges::count(report.findings, judge_error_code, &Finding::code) > 0)
            return exit_judge_error;
    }
    return is_ok(verification) ? exit_accepted : exit_rejected;
}

class Verify final : public Command {
public:
    void declare(Syntax& syntax) override {
        syntax.optional_arguments(
            "PROBLEM", "Problems, or folders of them (default: all of ./problems, or the one here)",
            names_);
        syntax.flag("--strict", "Fail on warnings too", options_.strict);
        syntax.text("--baseline", "FILE", "Compare with an earlier --json result",
                    [this](const std::string& file) { baseline_ = file; });
        syntax.flag("--no-cache", "Run everything, whatever was run before", no_cache_);
        syntax.flag("--all-tests", "Run every solver on every test", options_.all_tests);
        syntax.flag("--quick", "Stop each wrong solver once it has shown its promised verdict",
                    options_.quick);
        syntax.each_text("--solver", "GLOB", "Only the solvers that it fits",
                         [this](const std::string& glob) { options_.solvers.push_back(glob); });
        syntax.flag("--deep", "Also measure the tests' strength, and check the statement", deep_);
        search_.declare(syntax);
        reports_.declare(syntax);
        declare_grading(syntax, options_.overrides);
        workers_.declare(syntax);
    }

    int run() override {
        reports_.check();
        if (!deep_ && (search_.time || search_.seed))
            throw InputError(search_.time ? "--seconds" : "--seed", "is only for --deep",
                             "Add --deep");
        if (options_.quick && options_.all_tests)
            throw InputError("--quick", "cannot be used with --all-tests", "Keep one of them");
        const auto local = grade::start_local_host(workers_);
        grade::Context& context = local->context;
        local->runner.warm_up();
        const std::vector<fs::path> paths = problems_named(names_);
        options_.use_cache = !no_cache_;
        if (baseline_) options_.baseline = verify::read_baseline(*baseline_, paths);
        // A fault of the command or of the host must not pass for one of each problem.
        if (options_.overrides.checker) package::read_source(*options_.overrides.checker);
        verify::check_solver_patterns(paths, options_);
        local->runner.require_sandbox();
        context.compiler();

        const bool colour = wants_colour(STDOUT_FILENO);
        Verification verification;
        const Clock::time_point started = Clock::now();
        for (const fs::path& path : paths) {
            if (paths.size() > 1 && output.json) log::info("verifying " + path.string());
            const Series series{verification.size(), paths.size(), since(started)};
            const ProblemReport& report =
                verification.emplace_back(verify_one(path, series, context));
            if (!output.json)
                print(report::as_text(report, colour, output.verbose) +
                      (paths.size() > 1 ? "\n" : ""));
            if (environment("GITHUB_ACTIONS") == "true")
                write_all(STDERR_FILENO, report::as_annotations(report));
        }
        if (!reports_.files.empty()) reports_.write({.verification = verification});
        if (output.json) print(to_json(verification) + "\n");
        if (!output.json && paths.size() > 1) print(report::summary_of(verification, colour));
        return exit_code_for(verification);
    }

private:
    ProblemReport verify_one(const fs::path& path, const Series& series,
                             grade::Context& context) const {
        ProgressBar bar(output, context.progress(), series);
        verify::Options options = options_;
        if (deep_) options.deep = search_.with(options.overrides, workers_, bar);
        return verify::verify_problem(path, options, context);
    }

    Strings names_;
    bool deep_ = false;
    SearchOptions search_;
    std::optional<fs::path> baseline_;
    bool no_cache_ = false;
    verify::Options options_;
    ReportOptions reports_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry verify_command() {
    return {"verify", "Check problems: their solvers, tests, validators and checkers",
            "judge verify --strict busstops", make_command<Verify>};
}

}  // namespace judge::cli
