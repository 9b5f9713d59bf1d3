#include "batch/manifest.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "batch/data_sets/data_set.hpp"
#include "package/sources.hpp"

namespace judge::batch {
namespace {

using package::field;

constexpr const char* remedy =
    R"(Give one JSON object a line, such as {"source": "...", "language": "python3", "problem": "sum"}. )"
    "'path' may stand for 'source', and 'tests', 'test_code' or 'calls' for 'problem'";
constexpr const char* samples_remedy =
    R"(Give one JSON object a line, such as {"task_id": "HumanEval/0", "completion": "..."})";

// As a parser with 64-bit numbers would give it back. Such a one reads the results.
std::string reread(const JsonValue& value) try {
    return JsonValue::parse(value.str(), "", "").str();
} catch (const InputError&) {
    value.with_remedy("Put it in quotes").fail("holds NaN, Infinity or a vast number");
}

std::string label_of(const JsonValue& value) {
    if (!value.is_number()) return value.text();
    if (reread(value).find('e') != std::string::npos)
        value.fail("is a number that would lose digits, unless it is in quotes");
    return value.str();
}

// Data sets use the key for paths of their own, so only the last part is taken.
std::string file_name_in(const JsonValue& value, Strings& warnings) {
    const std::string path = value.is_text() ? replace_all(value.text(), "\\", "/") : "";
    std::string name = path.substr(path.rfind('/') + 1);
    if (package::is_plain_file_name(name)) return name;
    if (value)
        warnings.push_back("filename: " + shorten(value.str(), 60) +
                           " is no file's name, so it is ignored.");
    return "submission";
}

class Manifest final : public Entries {
public:
    Manifest(const fs::path& path, DataSet* data_set)
        : path_(path),
          data_set_(data_set),
          remedy_(data_set != nullptr ? samples_remedy : remedy),
          file_(open_text(path)),
          lines_(file_.get()) {
        bool has_text = false;
        while (const auto line = lines_.next()) {
            const std::string_view text = trim(line->text);
            if (!has_text && text.starts_with('[') && !text.ends_with(']')) break;
            if (text.starts_with("{") && text.find('"') != std::string_view::npos) {
                lines_ = LineReader(file_.get());
                return;
            }
            has_text = has_text || !text.empty();
        }
        throw InputError(path.string(),
                         "holds no submissions as JSON Lines, and is no folder or zip", remedy_);
    }

    std::optional<Entry> next() override {
        if (next_completion_ < completions_.size()) return next_of_completions();
        while (const auto line = lines_.next()) {
            if (trim(line->text).empty() && !line->is_too_long()) continue;
            Entry entry{.id = "line " + std::to_string(line->number)};
            const std::string origin =
                path_.filename().string() + ":" + std::to_string(line->number);
            try {
                if (line->is_too_long())
                    throw InputError(origin,
                                     "is longer than " + size_text(LineReader::longest_line_bytes),
                                     "Put its tests in a problem's folder");
                line_ = JsonValue::parse_exact(line->text, origin, remedy_);
                read_labels(line_, entry);
                entry.settings = package::read_inline_settings(line_);
                if (data_set_ == nullptr) {
                    read_submission(line_, entry);
                } else if (!line_["completions"]) {
                    data_set_->join(line_, {}, entry);
                } else {
                    return first_of_completions(entry);
                }
            } catch (const InputError& error) {
                entry.error = error.what();
            }
            return entry;
        }
        return std::nullopt;
    }

    void rewind() override {
        lines_ = LineReader(file_.get());
        completions_.clear();
    }

private:
    // MultiPL-E puts all of a task's samples in one record.
    Entry first_of_completions(const Entry& common) {
        completions_ = line_["completions"].items();
        if (completions_.empty()) line_["completions"].fail("is empty");
        common_ = common;
        next_completion_ = 0;
        return next_of_completions();
    }

    Entry next_of_completions() {
        const JsonValue& completion = completions_[next_completion_++];
        Entry entry = common_;
        entry.id += " #" + std::to_string(next_completion_);
        entry.id_is_number = false;
        try {
            data_set_->join(line_, completion.required(), entry);
        } catch (const InputError& error) {
            entry.error = error.what();
        }
        return entry;
    }

    static void read_labels(const JsonValue& json, Entry& entry) {
        if (const std::string id = label_of(field(json, "id")); !id.empty()) {
            entry.id = id;
            entry.id_is_number = field(json, "id").is_number();
        }
        entry.author = label_of(field(json, "author"));
        entry.problem = label_of(field(json, "problem"));
        if (const JsonValue task = field(json, "task_id"); task.is_text() || task.is_number())
            entry.tags.task_id = task.is_text() ? task.text() : task.str();
        if (const JsonValue meta = field(json, "meta")) {
            reread(meta);
            entry.tags.meta = meta.str();
        }
    }

    void read_submission(const JsonValue& json, Entry& entry) const {
        if (!field(json, "source") && !field(json, "path") && !entry.tags.task_id.empty()) {
            json.with_remedy("If it is a data set's sample, name the tasks with --tasks FILE")
                .fail("has no 'source'");
        }
        entry.given = package::read_inline_tests(json);
        Source stated{.language = field(json, "language").text(),
                      .entry_point = field(json, "entry_point").text()};
        // Beside function tests, data sets use the key for the function's name.
        if (entry.given.task && !field(json, "path")) stated.entry_point.clear();
        stated.is_entry_point_stated = !stated.entry_point.empty();
        if (field(json, "source") && field(json, "path")) json.fail("has both 'source' and 'path'");
        if (field(json, "path")) {
            if (field(json, "path").text().empty()) field(json, "path").fail("is empty");
            entry.read_source = [stated, path = resolve(field(json, "path").text())] {
                return read_at(path, stated);
            };
            return;
        }
        stated.path = stated.name = file_name_in(field(json, "filename"), stated.warnings);
        stated.files = {{stated.name, clean_text(Bytes(field(json, "source").required().text()))}};
        entry.read_source = [stated] { return stated; };
    }

    // A manifest made on Windows has backslashes.
    fs::path resolve(const std::string& path) const {
        std::error_code ignored;
        const fs::path folder = path_.parent_path();
        return fs::exists(folder / path, ignored) ? folder / path
                                                  : folder / replace_all(path, "\\", "/");
    }

    static Source read_at(const fs::path& path, const Source& stated) {
        std::error_code ignored;
        if (fs::is_other(path, ignored))
            throw InputError(path.string(), "is not a file or a folder", "Name the source");
        Source source = package::read_source(path);
        source.language = stated.language;
        source.entry_point = stated.entry_point;
        source.is_entry_point_stated = stated.is_entry_point_stated;
        return source;
    }

    fs::path path_;
    DataSet* data_set_;
    const char* remedy_;
    Fd file_;
    LineReader lines_;
    JsonValue line_;
    /// Of a line with several samples, and what they have in common.
    std::vector<JsonValue> completions_;
    std::size_t next_completion_ = 0;
    Entry common_;
};

}  // namespace

std::unique_ptr<Entries> open_manifest(const fs::path& file, DataSet* data_set) {
    return std::make_unique<Manifest>(file, data_set);
}

}  // namespace judge::batch
