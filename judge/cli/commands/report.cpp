// judge report
#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "cli/author_reports.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/reports.hpp"
#include "report/authors.hpp"
#include "report/comparison.hpp"
#include "report/formats.hpp"
#include "report/pass_at_k.hpp"
#include "report/phrases.hpp"
#include "report/reading.hpp"
#include "report/roster/summary.hpp"

namespace judge::cli {
namespace {

bool has_secret_tests(const Results& results) {
    return std::ranges::any_of(results.submissions, [](const Submission& submission) {
        return !std::ranges::all_of(submission.verdict.tests, &TestResult::sample);
    });
}

class Report final : public Command {
public:
    void declare(Syntax& syntax) override {
        syntax.optional_arguments(
            "RESULTS", "The JSON of run, verify, batch or the service; - is stdin", files_);
        syntax.text("--format", join(report::format_names(), "|"),
                    "The kind of report (default: by the suffix of --out)", format_);
        syntax.text("--out", "FILE", "Where to write it (default: stdout)", out_);
        declare_public(syntax, is_public_);
        syntax.text("--author", "NAME", "Only this author's results and source",
                    [this](const std::string& name) { author_ = escape_line(name); });
        syntax.text("--per-author", "DIR",
                    "Write one report for each author there; NAME.zip for Moodle",
                    [this](const std::string& folder) { folder_ = folder; });
        syntax.text("--baseline", "FILE", "Show what changed since those earlier results",
                    [this](const std::string& file) { baseline_file_ = file; });
        syntax.text("--roster", "FILE", "The export that --format moodle or canvas fills in",
                    [this](const std::string& file) { roster_ = file; });
        syntax.text("--column", "HEADING", "The roster's column for the grades, if that is unclear",
                    column_);
    }

    int run() override {
        check_usage();
        if (to_lower(format_) == report::pass_at_k_format) return estimate_pass_at_k();
        report::Written written{.format = chosen_format(), .out = folder_.value_or(out_)};
        check_roster_usage(written.format);
        Results results;
        for (const std::string& file : files_) report::read_results(file, results);
        if (roster_) {
            fill_in_roster(std::move(results), written);
        } else {
            write_reports(std::move(results), written);
        }
        print(output.json ? report::to_json(written) + "\n" : as_text(written));
        return exit_accepted;
    }

private:
    void write_reports(Results results, report::Written& written) const {
        std::optional<Results> baseline;
        if (baseline_file_) report::read_results(*baseline_file_, baseline.emplace());
        report::tell_namesakes_apart(results);
        if (baseline) report::tell_namesakes_apart(*baseline);
        if (author_) {
            results = results_of_author(std::move(results));
            if (baseline)
                baseline = std::move(report::split_by_author(std::move(*baseline))[*author_]);
        }
        if ((author_ || folder_) && written.format != nullptr && !is_public_ &&
            has_secret_tests(results))
            log::warning("this shows secret tests too. Add --public before you hand it out");
        if (baseline) results.comparison = report::compare_results(*baseline, results);
        written.comparison = results.comparison;

        if (written.format == nullptr) return;
        if (folder_) {
            const AuthorReports reports{
                *folder_, *written.format, is_public_,
                [this](const fs::path& file) { refuse_to_replace_results(file); }};
            written.files = reports.write(std::move(results), std::move(baseline));
        } else {
            written.report = report::render(std::move(results), *written.format, is_public_);
            if (!out_.empty()) save_report(out_, written.report);
        }
    }

    void check_usage() const {
        if (files_.empty())
            throw InputError("usage", "RESULTS is required", "See 'judge report --help'");
        if (roster_ && format_.empty())
            throw InputError("--roster", "no format is named",
                             "Add --format moodle or --format canvas");
        if (format_.empty() && out_.empty() && !folder_ && !baseline_file_)
            throw InputError(
                "usage", "no format is named",
                "Add --out FILE, or --format and one of: " + join(report::format_names(), ", "));
        if (folder_ && !out_.empty())
            throw InputError("--per-author", "names its own files", "Leave out --out");
        if (folder_ && folder_->empty())
            throw InputError("--per-author", "is empty", "Name a folder");
        if (baseline_file_ == "-" && has(files_, "-"))
            throw InputError("--baseline", "the results are read from stdin too", "Name a file");
        refuse_to_replace_results(out_);
    }

    void check_roster_usage(const report::Format* format) const {
        if (format == nullptr || format->read_roster == nullptr) {
            if (!roster_ && column_.empty()) return;
            throw InputError(roster_ ? "--roster" : "--column", "applies only to Moodle and Canvas",
                             "Use --format moodle or --format canvas");
        }
        const std::string subject = "--format " + format->name;
        if (folder_ || author_ || baseline_file_)
            throw InputError(subject, "is one file of grades for the whole class",
                             "Use --per-author, --author and --baseline in a command of their own");
        if (!roster_)
            throw InputError(
                subject, "fills in a file that you export",
                "Add --roster FILE: Moodle's grading worksheet, or Canvas's gradebook");
        std::error_code ignored;
        if (fs::equivalent(*roster_, out_, ignored))
            throw InputError(out_, "is the roster, whose earlier grades would be lost",
                             "Give another --out");
    }

    void refuse_to_replace_results(const std::string& report) const {
        Strings read = files_;
        if (baseline_file_) read.push_back(*baseline_file_);
        for (const std::string& file : read) {
            std::error_code ignored;
            if (fs::equivalent(file, report, ignored))
                throw InputError(report, "is one of the results, which the report would replace",
                                 folder_ ? "Give another --per-author" : "Give another --out");
        }
    }

    // A data set's results may not fit in memory, so they are counted as they are read.
    int estimate_pass_at_k() const {
        check_roster_usage(nullptr);
        if (folder_ || baseline_file_)
            throw InputError("--format pass-at-k", "does not go with --per-author or --baseline",
                             "Leave those out. Each author gets figures of their own");
        report::SampleCounts counts;
        const auto count = [&](const Submission& submission, const std::string& key) {
            if (!author_ || submission.author == *author_) counts.add(submission, key);
        };
        Verification ignored;
        for (const std::string& file : files_) {
            report::visit_results(file, count, ignored);
            counts.end_file();
        }
        if (author_ && counts.by_author().empty())
            throw InputError("--author", "'" + *author_ + "' has no submission in these results",
                             "Leave it out to see the authors");
        const std::string text =
            output.json ? report::pass_at_k_json(counts) + "\n" : report::pass_at_k_text(counts);
        if (!out_.empty()) save_report(out_, text);
        if (out_.empty() || output.json) print(text);
        return exit_accepted;
    }

    const report::Format* chosen_format() const {
        if (!format_.empty()) return &report::format_named(format_);
        if (folder_) return &report::format_named("html");
        return out_.empty() ? nullptr : &report::format_of(out_);
    }

    Results results_of_author(Results results) const {
        report::ByAuthor all = report::split_by_author(std::move(results));
        const Strings authors = report::authors_in(all);
        if (has(authors, *author_)) return std::move(all.at(*author_));
        std::string remedy = suggest(*author_, authors, "The authors are " + list_some(authors, 8));
        if (count_characters(*author_) != author_->size())
            remedy += " (an accent can be encoded in two ways, so copy the name from the results)";
        if (authors.empty()) remedy = "Give results that have authors, such as a batch's";
        throw InputError("--author", "'" + *author_ + "' has no submission in these results",
                         remedy);
    }

    void fill_in_roster(Results results, report::Written& written) const {
        std::ranges::stable_sort(results.submissions, natural_less, &Submission::id);
        const Bytes text = read_text(*roster_, 64 * mib);
        written.upload =
            report::fill_in(results.submissions, report::parse_sheet(*roster_, text.view()),
                            written.format->read_roster, column_);
        written.report = written.upload->csv;
        if (!out_.empty()) return save_report(out_, written.report);
        for (const std::string& line : split(trim(report::summary_of(*written.upload)), '\n'))
            log::info(line);
    }

    std::string as_text(const report::Written& written) const {
        if (written.format == nullptr) return report::as_text(*written.comparison);
        if (written.out.empty()) return written.report;
        if (written.upload) return report::summary_of(*written.upload);
        return (folder_ ? report::counted(written.files.size(), "report") + " in " + *folder_ + "\n"
                        : "") +
               (written.comparison ? report::summary_of(*written.comparison) + "\n" : "");
    }

    Strings files_;
    std::string format_;
    std::string out_;
    bool is_public_ = false;
    std::optional<std::string> author_;
    std::optional<std::string> folder_;
    std::optional<std::string> baseline_file_;
    std::optional<std::string> roster_;
    std::string column_;
};

}  // namespace

CommandEntry report_command() {
    return {"report", "Render results as HTML, Markdown, CSV or JUnit XML",
            "judge report results.jsonl --out report.html", make_command<Report>};
}

}  // namespace judge::cli
