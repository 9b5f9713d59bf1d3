// judge batch
#include "batch/batch.hpp"

#include <unistd.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/reports.hpp"
#include "report/batch_text.hpp"
#include "report/reading.hpp"

namespace judge::cli {
namespace {

class Batch final : public Command {
public:
    void declare(Syntax& syntax) override {
        syntax.argument("SUBMISSIONS", "A folder, a zip or a JSON Lines manifest", submissions_);
        syntax.text("--out", "FILE", "The results, which a batch carries on from (required)", out_);
        syntax.text("--problems", "DIR",
                    "Where the problems are (default: ./problems, then the bundled ones)",
                    [this](const std::string& folder) {
                        options_.problems = options_.overrides.contest = folder;
                    });
        syntax.text("--problem", "PROBLEM", "The problem of every submission",
                    options_.only_problem);
        syntax.text("--tasks", "FILE",
                    "The HumanEval, MBPP or MultiPL-E tasks that the manifest's samples are for",
                    [this](const std::string& file) { options_.tasks = file; });
        syntax.text("--language", "CODE",
                    "The language of those that state none, if not the suffix's",
                    options_.language);
        syntax.text(
            "--zip-encoding", "NAME", "The code page of names in a zip, such as CP866 or GBK",
            [this](const std::string& name) {
                if (name.empty() || name.find('/') != name.npos || !to_utf8("", name))
                    throw InputError("--zip-encoding", "'" + name + "' is unknown",
                                     "Give a name that 'iconv -l' lists, such as CP866 or GBK");
                options_.zip_encoding = name;
            });
        syntax.each_text("--only", "GLOB", "The files of a hand-in that count (may be repeated)",
                         [this](const std::string& glob) { options_.only.push_back(glob); });
        syntax.flag("--plain-names", "Do not read names as those of Moodle, Canvas or Classroom",
                    options_.plain_names);
        syntax.flag("--all-tests", "Do not stop at a submission's first failure",
                    options_.all_tests);
        syntax.flag("--no-source", "Keep the submissions' code out of the results",
                    options_.no_source);
        reports_.declare(syntax);
        declare_grading(syntax, options_.overrides);
        workers_.declare(syntax);
    }

    int run() override {
        check_usage();
        const Clock::time_point started = Clock::now();
        const BatchProgress progress = grade_all();
        print(output.json
                  ? report::to_json(progress, since(started), out_) + "\n"
                  : report::as_text(progress, since(started), out_, wants_colour(STDOUT_FILENO)));
        if (progress.verdicts.contains(Status::je)) return exit_judge_error;
        return progress.unusable > 0 ? exit_rejected : exit_accepted;
    }

private:
    void check_usage() const {
        if (out_.empty()) throw InputError("usage", "--out is required", "Add --out results.jsonl");
        reports_.check();
        std::error_code ignored;
        for (const fs::path& file : reports_.files) {
            if (fs::weakly_canonical(fs::absolute(file)) ==
                    fs::weakly_canonical(fs::absolute(out_)) ||
                fs::is_other(out_, ignored))
                throw InputError("--report",
                                 "is made from --out, which must be an ordinary file of its own",
                                 "Give another --out");
        }
    }

    BatchProgress grade_all() {
        const auto local = grade::start_local_host(workers_);
        grade::Context& context = local->context;
        local->runner.require_sandbox();
        ProgressBar bar(output, context.progress());
        options_.submissions = submissions_;
        options_.out = out_;
        options_.own_files = reports_.files;
        options_.on_progress = [&bar](const BatchProgress& progress) { bar.show(progress); };
        BatchProgress progress = batch::run_batch(options_, context);
        if (!reports_.files.empty()) {
            Results results;
            report::read_results(out_, results);
            reports_.write(results);
        }
        return progress;
    }

    std::string submissions_;
    std::string out_;
    batch::Options options_;
    ReportOptions reports_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry batch_command() {
    return {"batch", "Grade many submissions",
            "judge batch homework.zip --out results.jsonl --report report.html",
            make_command<Batch>};
}

}  // namespace judge::cli
