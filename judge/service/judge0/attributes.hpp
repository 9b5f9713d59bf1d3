// The attributes of a Judge0 submission: their defaults, and Judge0's rules and words for them.
#pragma once

#include "model/json.hpp"
#include "model/source.hpp"
#include "service/callbacks/allow_list.hpp"
#include "service/storage/records.hpp"

namespace judge::service::judge0 {

struct NumberRule {
    const char* name;
    double usual;
    double least;
    double most;
    /// A time, which Judge0 gives back as a string.
    bool is_decimal = false;
    /// Its lower bound is said as "greater than 0".
    bool is_count = false;
};

/// Judge0's defaults. Times are in seconds, and sizes in KiB.
inline constexpr std::array<NumberRule, 8> number_rules{
    {{"number_of_runs", 1, 1, 20, false, true},
     {"cpu_time_limit", 5, 0, 15, true},
     {"cpu_extra_time", 1, 0, 5, true},
     {"wall_time_limit", 10, 1, 20, true},
     {"memory_limit", 128'000, 2048, 512'000},
     {"stack_limit", 64'000, 0, 128'000},
     {"max_processes_and_or_threads", 60, 1, 120, false, true},
     {"max_file_size", 1024, 0, 4096}}};

inline constexpr std::array flag_names{"enable_per_process_and_thread_time_limit",
                                       "enable_per_process_and_thread_memory_limit",
                                       "redirect_stderr_to_stdout", "enable_network"};

constexpr std::uint64_t most_extracted_kib = 10'240;

/// As Ruby prints a decimal: `5.0`, `0.002`.
std::string decimal_text(double value);

struct Offer {
    /// The codes of the languages that can be run.
    Strings languages;
    const AllowList& callbacks;
};

/// Its details hold every attribute but the source, with bytes in base64. If any attribute is
/// invalid, this adds Judge0's messages to `errors` and gives nothing.
std::optional<NewSubmission> read_submission(const Json& given, bool is_base64, const Offer& offer,
                                             Json& errors);

/// Throws an InputError for a zip that is damaged, unsafe or too large.
std::vector<SourceFile> unzip_additional_files(std::string_view zip);

}  // namespace judge::service::judge0
