#include "service/storage/details.hpp"

#include "base/encoding.hpp"

namespace judge::service {

JsonValue parse_details(const std::string& text) {
    return JsonValue::parse(text.empty() ? "{}" : text, "the stored request",
                            "Run the same version on the server and its workers");
}

Source source_from(const std::string& text, const std::string& language, const JsonValue& details) {
    const Strings others = details["files"].keys();
    const std::string name = details["filename"] ? details["filename"].text() : "submission";
    Source source{.name = "submission", .path = "submission", .language = language};
    if (others.empty() || details["filename"]) {
        source.files.push_back({name, clean_text(Bytes(text))});
        if (!others.empty()) source.entry_point = name;
    }
    for (const std::string& other : others)
        source.files.push_back({other, clean_text(Bytes(details["files"][other].text()))});
    if (details["entry_point"]) source.entry_point = details["entry_point"].text();
    return source;
}

prepare::Overrides run_overrides_from(const JsonValue& details) {
    const JsonValue limits = details["limits"];
    prepare::Overrides overrides{.time = from_seconds(limits["time_ms"].amount() / 1000),
                                 .memory_bytes = limits["memory_kib"].count() * kib,
                                 .output_bytes = limits["output_kib"].count() * kib,
                                 .own_include_folder = std::nullopt};
    for (const std::string& from : details["use"].keys())
        overrides.substitutes[from] = details["use"][from].text();
    overrides.raw_tests = details["raw_tests"].flag().value_or(false);
    overrides.warm_start = details["warm_start"].flag().value_or(false);
    return overrides;
}

}  // namespace judge::service
