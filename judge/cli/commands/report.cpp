// judge report
#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/reports.hpp"
#include "report/formats.hpp"
#include "report/reading.hpp"

namespace judge::cli {
namespace {

class Report final : public Command {
public:
    void declare(Syntax& syntax) override {
        syntax.optional_arguments("RESULTS", "What run, verify or batch wrote as JSON; - is stdin",
                                  files_);
        syntax.text("--format", join(report::format_names(), "|"),
                    "The kind of report (default: by the suffix of --out)", format_);
        syntax.text("--out", "FILE", "Where to write it (default: stdout)", out_);
        declare_public(syntax, is_public_);
    }

    int run() override {
        check_usage();
        const report::Format format =
            format_.empty() ? report::format_of(out_) : report::format_named(format_);
        Results results;
        for (const std::string& file : files_) report::read_results(file, results);
        const std::string text = report::render(std::move(results), format, is_public_);
        if (!out_.empty()) save_report(out_, text);
        if (output.json) {
            print(report::to_json(format, text, out_) + "\n");
        } else if (out_.empty()) {
            print(text);
        }
        return exit_accepted;
    }

private:
    void check_usage() const {
        if (files_.empty())
            throw InputError("usage", "RESULTS is required", "See 'judge report --help'");
        if (format_.empty() && out_.empty())
            throw InputError(
                "usage", "no format is named",
                "Add --out FILE, or --format and one of: " + join(report::format_names(), ", "));
        for (const std::string& file : files_) {
            std::error_code ignored;
            if (fs::equivalent(file, out_, ignored))
                throw InputError(out_, "is one of the results, which the report would replace",
                                 "Give another --out");
        }
    }

    Strings files_;
    std::string format_;
    std::string out_;
    bool is_public_ = false;
};

}  // namespace

CommandEntry report_command() {
    return {"report", "Render results as HTML, Markdown, CSV or JUnit XML",
            "judge report results.jsonl --out report.html", make_command<Report>};
}

}  // namespace judge::cli
