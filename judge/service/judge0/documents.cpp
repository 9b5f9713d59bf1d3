#include "service/judge0/documents.hpp"

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "service/api/responses.hpp"
#include "service/judge0/attributes.hpp"
#include "service/judge0/outcome.hpp"

namespace judge::service::judge0 {
namespace {

// In Judge0's order. Clients refuse a field that they do not know, so never add one.
const Strings& all_fields() {
    static const Strings fields = split_words(
        "source_code language_id stdin expected_output stdout status_id created_at finished_at "
        "time "
        "memory stderr token number_of_runs cpu_time_limit cpu_extra_time wall_time_limit "
        "memory_limit stack_limit max_processes_and_or_threads "
        "enable_per_process_and_thread_time_limit enable_per_process_and_thread_memory_limit "
        "max_file_size compile_output exit_code exit_signal message wall_time compiler_options "
        "command_line_arguments redirect_stderr_to_stdout callback_url additional_files "
        "enable_network status language");
    return fields;
}

Strings usual_fields() {
    return split_words("token time memory stdout stderr compile_output message status");
}

// As Ruby writes it.
std::string base64_in_lines(std::string_view bytes) {
    constexpr std::size_t bytes_in_a_line = 45;
    std::string text;
    for (std::size_t start = 0; start < bytes.size(); start += bytes_in_a_line)
        text.append(to_base64(bytes.substr(start, bytes_in_a_line))).push_back('\n');
    return text;
}

// Reads only as much from the database as the fields need, since clients poll.
class FieldReader {
public:
    FieldReader(const Summary& summary, bool is_base64, const Backend& backend)
        : summary_(summary), is_base64_(is_base64), backend_(backend) {
        const std::string document = store().shown_result_of(summary);
        if (!document.empty()) result_ = parse_json(document);
        // A job that was given up has a document of the judge's own.
        if (!result_.contains("status_id")) {
            const StatusId status = summary.is_done()             ? StatusId::internal_error
                                    : summary.status == "running" ? StatusId::processing
                                                                  : StatusId::in_queue;
            result_ = {{"status_id", status}, {"message", result_.value("message", "")}};
        }
    }

    Json read(const std::string& field) {
        if (field == "token") return summary_.id;
        if (field == "created_at") return iso_time(summary_.created_at);
        if (field == "finished_at") return iso_time(summary_.graded_at);
        if (field == "status") return status_json(result_["status_id"]);
        if (field == "language") return language_json(attribute("language_id"), backend_);
        if (field == "source_code")
            return unless_empty(store().source(summary_.source_hash).value_or(""));
        if (field == "message") return unless_empty(result_.value("message", ""));
        const bool is_of_result = has(split_words("status_id stdout stderr compile_output time "
                                                  "wall_time memory exit_code exit_signal"),
                                      field);
        Json value = is_of_result ? result_[field] : attribute(field);
        if (value.is_null()) return value;
        if (field == "additional_files")
            return base64_in_lines(from_base64(value.get<std::string>()));
        if (has({"stdin", "expected_output", "stdout", "stderr", "compile_output"}, field))
            return shown(from_base64(value.get<std::string>()));
        const bool is_decimal = has(
            {"time", "wall_time", "cpu_time_limit", "cpu_extra_time", "wall_time_limit"}, field);
        return is_decimal ? Json(decimal_text(value)) : value;
    }

private:
    SubmissionStore& store() const { return backend_.stores.submissions; }

    Json attribute(const std::string& name) {
        if (attributes_.is_null()) {
            const std::string details = store().details_of(summary_.number);
            if (details.empty()) throw Denied(Denied::Reason::unknown, "it has just been deleted");
            attributes_ = parse_json(details);
        }
        return attributes_[name];
    }

    Json shown(const std::string& bytes) const {
        if (!is_base64_ && !is_utf8(bytes)) throw NotUtf8();
        return is_base64_ ? base64_in_lines(bytes) : bytes;
    }
    Json unless_empty(const std::string& bytes) const {
        return bytes.empty() ? Json() : shown(bytes);
    }

    const Summary& summary_;
    bool is_base64_;
    const Backend& backend_;
    Json result_ = Json::object();
    Json attributes_;
};

}  // namespace

Strings fields_in(const std::string& parameter, Strings& invalid) {
    const Strings given = split(parameter, ',');
    for (const std::string& field : given) {
        if (field != "*" && !has(all_fields(), field)) invalid.push_back(field);
    }
    return has(given, "*") ? all_fields() : given.empty() ? usual_fields() : given;
}

Json submission_json(const Summary& summary, const Shape& shape, const Backend& backend) {
    FieldReader reader(summary, shape.is_base64, backend);
    Json json = Json::object();
    for (const std::string& field : all_fields()) {
        if (has(shape.fields, field)) json[field] = reader.read(field);
    }
    return json;
}

Json callback_json(const Summary& summary, const Backend& backend) {
    return submission_json(summary, {usual_fields(), true}, backend);
}

std::map<std::string, std::string> offered_languages(const Backend& backend) {
    auto languages = backend.workers.languages_seen();
    if (!languages.empty()) return languages;
    // Until a worker has reported, any may be there.
    for (const std::string& code : backend.languages.codes()) languages[code];
    return languages;
}

Json language_json(std::int64_t id, const Backend& backend) {
    const LanguageRow* row = find_row(id);
    return {
        {"id", id},
        {"name", row != nullptr ? row->name_with(offered_languages(backend)[row->language]) : ""}};
}

Json status_json(std::int64_t id, const char* key) {
    return {{"id", id}, {key, description_of(static_cast<StatusId>(id))}};
}

}  // namespace judge::service::judge0
