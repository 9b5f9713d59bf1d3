#include "batch/data_sets/data_set.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/line_reader.hpp"

namespace judge::batch {
namespace {

constexpr const char* tasks_remedy =
    "Give JSON Lines of HumanEval (task_id, prompt, entry_point, test), MBPP (task_id, test_list) "
    "or MultiPL-E (name, language, prompt, tests)";
constexpr const char* sample_shape =
    R"(Write it as {"task_id": "HumanEval/0", "completion": "..."}, or with "solution" for a whole program)";

}  // namespace

DataSet::DataSet(const fs::path& file, const prepare::Overrides& overrides)
    : file_(file), overrides_(overrides) {
    if (suffix_of(file) == ".parquet")
        throw InputError(file.string(), "is a Parquet file", "Export it as JSON Lines");
    const Fd opened = open_text(file);
    LineReader lines(opened.get());
    while (const auto line = lines.next()) {
        const std::string_view text = trim(line->text);
        if (text.empty() && !line->is_too_long()) continue;
        // MBPP's checked subset is one list.
        if (tasks_.empty() && text.starts_with('[')) {
            const Bytes whole = clean_text(Bytes::of_file(opened.get()));
            for (const JsonValue& record :
                 JsonValue::parse_exact(whole.view(), file.string(), tasks_remedy).items())
                add(record);
            break;
        }
        add(JsonValue::parse_exact(text, file.string() + ":" + std::to_string(line->number),
                                   tasks_remedy));
    }
    if (tasks_.empty()) throw InputError(file.string(), "holds no tasks", tasks_remedy);
    for (const fs::path& folder : prepare::include_folders_for(overrides)) {
        for (const fs::directory_entry& entry : list_folder(folder)) {
            if (suffix_of(entry.path()) == ".jar")
                jars_.push_back({entry.path().filename(), read_file(entry.path()).detached()});
        }
    }
}

void DataSet::add(const JsonValue& record) {
    DataSetTask task = read_task(record);
    const std::string id = task.id;
    if (!tasks_.emplace(id, std::move(task)).second) {
        record.with_remedy("Give each task once, and one language at a time")
            .fail("repeats the task '" + escape_line(id) + "'");
    }
}

const DataSetTask& DataSet::find(const JsonValue& sample) const {
    const std::string id = task_id_in(sample);
    if (id.empty()) sample["task_id"].fail("is missing");
    // EvalPlus calls MBPP's task 2 `Mbpp/2`.
    const std::string prefix = "Mbpp/";
    for (const std::string& spelling :
         {id, id.starts_with(prefix) ? id.substr(prefix.size()) : prefix + id}) {
        if (const auto found = tasks_.find(spelling); found != tasks_.end()) return found->second;
    }
    sample.with_remedy("Its ids are like '" + escape_line(tasks_.begin()->first) + "'")
        .fail("is for the task '" + escape_line(shorten(id, 100)) + "', which " +
              file_.filename().string() + " lacks");
}

// Every Java prompt of MultiPL-E imports this library, but few tasks use it.
void DataSet::provide_javatuples(const DataSetTask& task, std::string& source, Entry& entry) const {
    entry.given.jars = jars_;
    const auto is_javatuples = [](const SourceFile& jar) {
        return jar.name.find("javatuples") != std::string::npos;
    };
    const std::string import_line = "import org.javatuples.*;";
    if (std::ranges::any_of(jars_, is_javatuples)) return;
    const std::string all =
        source + std::string(task.for_completion.tests.front().given->input.view());
    if (all.find("org.javatuples") == std::string::npos) return;
    for (const std::string& type : split_words(
             "Unit Pair Triplet Quartet Quintet Sextet Septet Octet Ennead Decade KeyValue")) {
        if (all.find(type + "<") == std::string::npos &&
            all.find(type + ".with") == std::string::npos)
            continue;
        throw InputError(task.id, "needs the library javatuples, for " + type,
                         "Put javatuples-1.2.jar in a folder, and name that with --include");
    }
    source = replace_all(source, import_line, "");
}

void DataSet::join(const JsonValue& sample, const JsonValue& completion, Entry& entry) {
    const JsonValue line = sample.with_remedy(sample_shape);
    entry.tags.task_id = task_id_in(line);
    const DataSetTask& task = find(line);
    entry.problem = entry.tags.task_id = task.id;
    used_.insert(task.id);

    // As in EvalPlus, a solution wins over a completion beside it.
    const JsonValue solution = completion ? JsonValue() : package::field(line, "solution");
    const JsonValue rest = completion ? completion : package::field(line, "completion");
    if (!solution && !rest) line.fail("has neither 'completion' nor 'solution'");
    const Bytes code = clean_text(Bytes(solution ? solution.text() : task.prompt + rest.text()));
    std::string text(code.view());
    if (solution) text = fitted_solution(task, std::move(text));
    entry.given = solution ? task.for_solution : task.for_completion;
    if (task.language == "java") provide_javatuples(task, text, entry);

    package::InlineSettings& settings = entry.settings;
    if (!settings.time_limit && !overrides_.time) settings.time_limit = task.limits.time;
    if (!settings.memory_bytes && !overrides_.memory_bytes)
        settings.memory_bytes = task.limits.memory_bytes;
    Source source{.name = "submission",
                  .path = "submission",
                  .files = {{"submission", Bytes(std::move(text))}},
                  .language = task.language};
    entry.read_source = [source] { return source; };
}

std::string DataSet::unused_tasks_warning() const {
    Strings unused;
    for (const auto& [id, task] : tasks_) {
        if (!used_.contains(id)) unused.push_back(escape_line(id));
    }
    if (unused.empty()) return "";
    std::ranges::sort(unused, natural_less);
    return file_.filename().string() + ": no sample is for " + std::to_string(unused.size()) +
           " of its " + std::to_string(tasks_.size()) + " tasks: " + list_some(unused) + ".";
}

}  // namespace judge::batch
