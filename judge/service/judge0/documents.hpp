// Submissions and languages as Judge0 shows them.
#pragma once

#include "service/api/backend.hpp"
#include "service/judge0/languages.hpp"

namespace judge::service::judge0 {

/// A field holds bytes that are not UTF-8, and base64 was not asked for.
class NotUtf8 : public std::exception {};

struct Shape {
    Strings fields;
    bool is_base64 = false;
};

/// Those that a `fields` parameter stands for. Any that is not one goes to `invalid`.
Strings fields_in(const std::string& parameter, Strings& invalid);

Json submission_json(const Summary& summary, const Shape& shape, const Backend& backend);
Json callback_json(const Summary& summary, const Backend& backend);

/// The codes of the languages that can be run, with their versions.
std::map<std::string, std::string> offered_languages(const Backend& backend);
/// Its id and its name.
Json language_json(std::int64_t id, const Backend& backend);
Json status_json(std::int64_t id, const char* key = "description");

}  // namespace judge::service::judge0
