// What the routes read from requests alike. Each throws an InputError for what is unusable.
#pragma once

#include "model/json_value.hpp"
#include "service/api/routes.hpp"

namespace judge::service {

constexpr std::uint64_t most_post_bytes = 4 * mib;

/// A submission or a run, as far as it has been read.
struct Post {
    NewSubmission submission;
    Strings warnings;
};

/// Reads the language, the author, the program's files, the callback and the idempotency key.
Post read_post(const JsonValue& body, const Call& call, Json& details);
/// The id of the problem that `value` names.
std::string problem_from(const JsonValue& value, const Call& call);
/// `known` are the keys besides those of `read_post`. Those `in_any_spelling` are matched as
/// `package::field` matches.
void warn_of_unknown_keys(const JsonValue& body, const Strings& known,
                          const Strings& in_any_spelling, Strings& warnings);
/// Queues it, and answers 202. `collection` is the path that its id can be added to.
Reply accept_post(Post post, const Json& details, const std::string& collection, const Call& call);
Reply accepted(const std::string& collection, const std::string& id, const Strings& warnings = {});

/// Throws Denied unless there is one with this id, and of one of these kinds.
Summary require_job(const Backend& backend, const std::string& id, const std::vector<Kind>& kinds);

/// The `wait` parameter.
Duration patience_of(const Request& request, Duration otherwise = {});
/// Gives `reply` once the job is done or gone, or the patience has run out.
Reply when_done(const Backend& backend, const std::string& id, Duration patience,
                std::function<Reply()> reply);

/// These two serve GET and DELETE for the id in the path.
Reply get_job(const Call& call, const std::vector<Kind>& kinds);
Reply delete_job(const Call& call, const std::vector<Kind>& kinds);

/// The `limit` parameter.
std::size_t page_size_of(const Request& request);
/// `others` are the names that the route takes besides the filters.
Filter filter_from(const std::map<std::string, std::string>& given, const Strings& others);

}  // namespace judge::service
