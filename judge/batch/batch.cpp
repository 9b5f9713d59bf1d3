#include "batch/batch.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "batch/data_sets/data_set.hpp"
#include "batch/layout.hpp"
#include "batch/manifest.hpp"
#include "batch/problem_set.hpp"
#include "batch/result_file.hpp"
#include "grade/fingerprint.hpp"
#include "grade/grade.hpp"
#include "model/json.hpp"
#include "package/sources.hpp"

namespace judge::batch {
namespace {

bool is_submitted(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) || suffix_of(path) == ".zip";
}

TakesAnswers answers_test(const Options& options, const package::Catalogue& catalogue) {
    return [&options, &catalogue, known = std::map<const package::Catalogue::Item*, bool>()](
               const package::Catalogue::Item* item) mutable {
        if (known.contains(item)) return known[item];
        try {
            const fs::path path =
                item != nullptr ? item->path : locate_only_problem(options.only_problem, catalogue);
            return known[item] = traits_of(prepare::load_quietly(path, options.overrides,
                                                                 Reading::for_grading)
                                               .task)
                                     .takes_answers;
        } catch (const InputError&) {
            return known[item] = false;  // Preparing it will say why.
        }
    };
}

std::unique_ptr<DataSet> open_data_set(const Options& options) {
    if (options.tasks.empty()) return nullptr;
    if (is_submitted(options.submissions))
        throw InputError(options.submissions.string(), "is a folder or a zip, but --tasks is given",
                         "Name the JSON Lines file of samples");
    if (!options.only_problem.empty())
        throw InputError("--problem", "does not go with --tasks", "Leave one out");
    return std::make_unique<DataSet>(options.tasks, options.overrides);
}

std::unique_ptr<Entries> open_entries(const Options& options, const package::Catalogue& catalogue,
                                      DataSet* data_set, grade::Context& context) {
    if (!is_submitted(options.submissions) && !options.only.empty())
        throw InputError("--only", "chooses among the files of a folder or a zip", "Leave it out");
    if (!is_submitted(options.submissions)) return open_manifest(options.submissions, data_set);
    SubmissionFileRules rules{context.cache(), context.compiler().languages(),
                              !options.language.empty(), options.own_files, options.zip_encoding};
    rules.left_out.insert(rules.left_out.end(),
                          {options.out, ResultFile::withdrawn_path(options.out), options.problems,
                           options.only_problem});
    return entries_by_layout(
        read_submission_files(options.submissions, rules),
        options.only_problem.empty() ? &catalogue : nullptr, answers_test(options, catalogue),
        {options.only, options.plain_names,
         options.only_problem.empty() ? "" : package::name_of(options.only_problem)});
}

BatchLabel label_for(const Entry& entry) {
    return {entry.id, entry.id_is_number, entry.author, entry.tags};
}

// A submission without any keeps the fingerprint that stored results have for it.
void add_tags(const Tags& tags, Key& key) {
    if (!tags.author_id.empty()) key.add("author id").add(tags.author_id);
    if (tags.late) key.add("late");
    if (!tags.task_id.empty()) key.add("task").add(tags.task_id);
    if (!tags.meta.empty()) key.add("meta").add(tags.meta);
}

class Batch {
public:
    Batch(const Options& options, Entries& entries, const ProblemSet& problems, ResultFile& results,
          grade::Context& context, std::size_t total)
        : options_(options),
          entries_(entries),
          problems_(problems),
          results_(results),
          context_(context),
          progress_{.total = total, .skipped = entries.skipped(), .warnings = entries.warnings()},
          most_warnings_(progress_.warnings.size() + 20) {}

    BatchProgress run() {
        count([] {});
        context_.pool().for_each(progress_.total, [this](std::size_t /*index*/) {
            const auto entry = take();
            if (!entry)
                throw InputError(options_.submissions.string(), "changed while the batch ran",
                                 "Run it again");
            try {
                if (!entry->error.empty()) throw InputError(entry->error);
                grade(*entry);
            } catch (const InputError& error) {
                refuse(*entry, error.what());
            }
        });
        return progress_;
    }

private:
    std::optional<Entry> take() {
        const std::lock_guard lock(entries_mutex_);
        std::optional<Entry> entry = entries_.next();
        if (!entry || results_.claim(entry->id)) return entry;
        const std::string id = entry->id;
        std::size_t& repeats = repeats_[id];
        do {
            entry->id = id + " (repeat " + std::to_string(++repeats) + ")";
        } while (!results_.claim(entry->id));
        entry->id_is_number = false;
        entry->error = "the id '" + id + "' is used by an earlier submission. Give each its own.";
        return entry;
    }

    void grade(const Entry& entry) {
        const grade::Prepared problem = problems_.find(entry);
        Source source = entry.read_source();
        if (source.language.empty()) source.language = options_.language;
        Key key;
        key.add(problem->fingerprint().whole())
            .add(entry.author)
            .add(options_.all_tests ? "all tests" : "")
            .add(options_.no_source ? "no source" : "");
        key.add(grade::language_of(source, *problem, context_.compiler()).definition());
        grade::add_source(source, key);
        add_tags(entry.tags, key);
        for (const std::string& warning : source.warnings) key.add(warning);
        std::string fingerprint = key.hex().substr(0, 32);
        if (const auto status = results_.find(entry.id, fingerprint)) {
            return count([&] {
                ++progress_.verdicts[*status];
                ++progress_.kept;
            });
        }

        const Verdict verdict = grade::grade(*problem, source,
                                             {.all_tests = options_.all_tests,
                                              .on_one_worker = true,
                                              .check_syntax_last = true,
                                              .with_sources = !options_.no_source},
                                             context_);
        // A judge error says nothing lasting about the submission, so the next batch tries again.
        if (verdict.status == Status::je ||
            std::ranges::any_of(verdict.tests, &TestResult::our_fault))
            fingerprint.clear();
        results_.add(entry.id, fingerprint, batch_line(label_for(entry), verdict, fingerprint));
        count([&] {
            ++progress_.verdicts[verdict.status];
            for (const std::string& warning : verdict.warnings) {
                if (progress_.warnings.size() < most_warnings_ && !has(progress_.warnings, warning))
                    progress_.warnings.push_back(warning);
            }
        });
    }

    void refuse(const Entry& entry, const std::string& error) {
        constexpr std::size_t most_complaints = 20;
        const auto line = [&](std::string_view fingerprint) {
            return batch_error_line(label_for(entry), entry.problem, escape_text(error),
                                    fingerprint);
        };
        const std::string fingerprint = sha256(line("")).substr(0, 32);
        results_.withdraw_verdict(entry.id);
        results_.add(entry.id, fingerprint, line(fingerprint));
        count([&] {
            if (++progress_.unusable <= most_complaints)
                progress_.complaints.push_back(escape_line(
                    error.starts_with(entry.id + ":") ? error : entry.id + ": " + error));
        });
    }

    void count(const std::function<void()>& change) {
        const std::lock_guard lock(progress_mutex_);
        change();
        if (options_.on_progress) options_.on_progress(progress_);
    }

    const Options& options_;
    Entries& entries_;
    const ProblemSet& problems_;
    ResultFile& results_;
    grade::Context& context_;
    std::mutex entries_mutex_;
    std::map<std::string, std::size_t> repeats_;
    std::mutex progress_mutex_;
    BatchProgress progress_;
    std::size_t most_warnings_;
};

}  // namespace

BatchProgress run_batch(const Options& options, grade::Context& context) {
    if (!options.language.empty())
        context.compiler().installation_of(context.compiler().languages().find(options.language));
    for (const auto& [from, to] : options.overrides.substitutes)
        context.compiler().installation_of(context.compiler().languages().find(to));
    const package::Catalogue catalogue =
        options.problems.empty() ? package::Catalogue() : package::Catalogue(options.problems);
    const std::unique_ptr<DataSet> data_set = open_data_set(options);
    const std::unique_ptr<Entries> entries =
        open_entries(options, catalogue, data_set.get(), context);
    if (!entries->next()) {
        throw InputError(
            options.submissions.string(), "holds no submissions",
            "Lay them out as AUTHOR/PROBLEM.EXT, or pass --problem for any folder of sources");
    }
    ProblemSet::Sources sources{
        catalogue, options.only_problem, std::nullopt, {options.submissions, options.out}};
    if (!is_submitted(options.submissions)) sources.base = options.submissions.parent_path();
    if (data_set) sources.hidden.push_back(options.tasks);
    ProblemSet problems(std::move(sources), options.overrides, context);
    // A bad --out is refused early, unless the only problem may yet be refused and leave it empty.
    std::optional<ResultFile> results;
    if (options.only_problem.empty()) results.emplace(options.out);

    std::size_t total = 0;
    entries->rewind();
    for (; const auto entry = entries->next(); ++total) problems.prepare_for(*entry);
    entries->rewind();
    if (!results) results.emplace(options.out);
    BatchProgress progress = Batch(options, *entries, problems, *results, context, total).run();
    results->finish();
    if (const std::string unused = data_set ? data_set->unused_tasks_warning() : "";
        !unused.empty())
        progress.warnings.push_back(unused);
    return progress;
}

}  // namespace judge::batch
