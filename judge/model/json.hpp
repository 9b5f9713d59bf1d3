// The JSON documents that users script against. Only a file that builds a `Json` includes
// <nlohmann/json.hpp>, since that adds seconds to its layer's compile time.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/text.hpp"
#include "model/host_report.hpp"
#include "model/program_run.hpp"
#include "model/tags.hpp"
#include "model/verdict.hpp"

namespace judge {

constexpr int schema_version = 1;

/// Keys keep the order in which they were added.
using Json = nlohmann::ordered_json;

/// On one line, and valid UTF-8 whatever bytes went in.
std::string dump(const Json& json);
/// For what the judge wrote itself. `JsonValue` reads what others wrote.
Json parse_json(std::string_view text);
/// A whole number has no fraction, as people and shell scripts expect. Null if there is none.
Json json_number(std::optional<double> value);

Json json_of(const Verdict& verdict);

/// Each is one document on one line, valid UTF-8 whatever bytes went in.
std::string to_json(const Verdict& verdict);
std::string to_json(const ProgramRun& run);
std::string to_json(const CheckResult& result);
std::string to_json(const HostReport& report);
std::string error_json(std::string_view message);
/// What `serve` and `worker` print as they end.
std::string stopped_json();

/// Whose submission a line of a batch's results is about.
struct BatchLabel {
    std::string_view id;
    bool id_is_number = false;
    std::string_view author;
    Tags tags;
};

std::string batch_line(const BatchLabel& label, const Verdict& verdict,
                       std::string_view fingerprint);
/// For a submission that could not be graded. An empty fingerprint is left out.
std::string batch_error_line(const BatchLabel& label, std::string_view problem,
                             std::string_view error, std::string_view fingerprint);

/// A checker's metrics in compact form, or nothing unless they are a JSON object of modest size.
std::optional<std::string> clean_metrics(std::string_view text);
/// Metrics as `name=value` texts.
Strings list_metrics(const std::string& metrics);

}  // namespace judge
