// What a client sends the service: a callback's address, and Judge0's attributes as JSON or a form.
#include <nlohmann/json.hpp>

#include "fuzzer.hpp"
#include "service/judge0/attributes.hpp"
#include "service/judge0/program.hpp"

namespace {

using namespace judge;
using namespace judge::service;

void try_address(const std::string& address, const AllowList& callbacks) {
    const auto url = callbacks.admit(address);
    if (!url) return;
    const std::string called = url->origin() + url->path;
    require((called + "/").starts_with("http://example.org/hooks/"), "it is below the prefix");
    require(called.find("/..") == std::string::npos, "its path does not climb");
    require((called + url->query).find_first_of(" \r\n") == std::string::npos,
            "it cannot end the request's line");
}

void try_attributes(const Json& given, bool is_base64, const AllowList& callbacks) {
    Json errors;
    const auto submission =
        judge0::read_submission(given, is_base64, {{"bash", "c", "python3"}, callbacks}, errors);
    require(submission.has_value() == errors.empty(), "it is taken, or refused with a reason");
    if (!submission) return;
    const Json stored = parse_json(submission->details);
    for (const judge0::NumberRule& rule : judge0::number_rules) {
        const double value = stored.at(rule.name);
        require(value >= rule.least && value <= rule.most, "each limit is within its bounds");
    }
    require(stored.at("enable_network") == false, "there is no network");
    const Json& options = stored.at("compiler_options");
    const auto words = judge0::words_of(options.is_string() ? options : "", {{"main.c", Bytes()}});
    require(join(words.value_or(Strings()), "").find('\0') == std::string::npos,
            "no option is cut short");
}

}  // namespace

void fuzz(std::string_view bytes) {
    const AllowList callbacks({"http://example.org/hooks"});
    const bool is_base64 = take_byte(bytes) % 2 != 0;
    try_address(std::string(take_part(bytes, "\n\n")), callbacks);
    try_attributes(parse_query(bytes), is_base64, callbacks);
    const Json given = Json::parse(bytes, nullptr, false);
    if (given.is_object()) try_attributes(given, is_base64, callbacks);
}
