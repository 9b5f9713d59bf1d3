#include "service/judge0/attributes.hpp"

#include <sys/random.h>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "package/archive.hpp"
#include "service/judge0/languages.hpp"

namespace judge::service::judge0 {
namespace {

std::string random_uuid() {
    std::string bytes(16, '\0');
    checked(::getrandom(bytes.data(), bytes.size(), 0), "get random bytes");
    bytes[6] = static_cast<char>((bytes[6] & 0x0F) | 0x40);
    bytes[8] = static_cast<char>((bytes[8] & 0x3F) | 0x80);
    std::string text = to_hex(bytes);
    for (const std::size_t place : {20, 16, 12, 8}) text.insert(place, "-");
    return text;
}

bool is_blank(const std::optional<std::string>& text) {
    return !text || trim(*text).empty();
}

// Reads as Rails does: any single value is a text, and a list or an object is dropped.
class AttributeReader {
public:
    AttributeReader(const Json& given, bool is_base64, const Offer& offer, Json& errors)
        : given_(given), is_base64_(is_base64), offer_(offer), errors_(errors) {}

    std::optional<NewSubmission> read() {
        const std::optional<std::string> source = bytes("source_code", is_base64_);
        const std::optional<std::string> zip = bytes("additional_files", true);
        read_language();
        const bool is_multi_file = row_ != nullptr && row_->is_multi_file();
        if (is_blank(source) != is_multi_file)
            refuse("source_code", is_multi_file ? "must be blank" : "can't be blank");
        if (is_multi_file && is_blank(zip)) refuse("additional_files", "can't be blank");
        if (!is_blank(zip)) check_zip(*zip);
        keep_bytes("additional_files", is_blank(zip) ? std::nullopt : zip);
        for (const char* name : {"stdin", "expected_output"})
            keep_bytes(name, bytes(name, is_base64_));
        for (const NumberRule& rule : number_rules) read_number(rule);
        for (const char* name : flag_names) read_flag(name);
        if (details_["enable_network"] == true)
            refuse("enable_network", "enabling network is not allowed");
        read_options();
        const std::optional<CallbackAddress> callback = read_callback();
        if (!errors_.empty()) return std::nullopt;
        return NewSubmission{.language = row_->language,
                             .source = source.value_or(""),
                             .kind = Kind::judge0,
                             .details = dump(details_),
                             .callback = callback,
                             .id = random_uuid()};
    }

private:
    void refuse(const std::string& name, const std::string& message) {
        errors_[name].push_back(message);
    }

    std::optional<std::string> text(const std::string& name) const {
        const auto found = given_.find(name);
        if (found == given_.end() || found->is_null() || found->is_structured())
            return std::nullopt;
        return found->is_string() ? found->get<std::string>() : dump(*found);
    }

    std::optional<std::string> bytes(const std::string& name, bool is_encoded) const {
        const auto given = text(name);
        return given && is_encoded ? from_base64(*given) : given;
    }

    void keep_bytes(const std::string& name, const std::optional<std::string>& value) {
        details_[name] = value ? Json(to_base64(*value)) : Json();
    }

    void read_language() {
        const auto given = text("language_id");
        const double number = parse_number(trim(given.value_or(""))).value_or(0);
        const auto id = static_cast<std::int64_t>(std::clamp(number, -1e15, 1e15));
        details_["language_id"] = id;
        row_ = find_row(id);
        if (row_ != nullptr && has(offer_.languages, row_->language)) return;
        if (is_blank(given)) refuse("language_id", "can't be blank");
        const bool is_archived = id >= 1 && id <= last_archived_id;
        refuse("language_id",
               "language with id " + (is_blank(given) ? "" : std::to_string(id)) +
                   (is_archived ? " is archived and cannot be used anymore" : " doesn't exist"));
    }

    void check_zip(const std::string& zip) try {
        unzip_additional_files(zip);
    } catch (const InputError& error) {
        refuse("additional_files", escape_text(error.what()));
    }

    void read_number(const NumberRule& rule) {
        const auto given = text(rule.name);
        const auto number = is_blank(given) ? rule.usual : parse_number(trim(*given));
        if (!number) return refuse(rule.name, "is not a number");
        if (*number < rule.least) {
            return refuse(rule.name, rule.is_count ? "must be greater than 0"
                                                   : "must be greater than or equal to " +
                                                         format_number(rule.least));
        }
        if (*number > rule.most) {
            return refuse(rule.name, "must be less than or equal to " +
                                         (rule.is_decimal ? decimal_text(rule.most)
                                                          : format_number(rule.most)));
        }
        details_[rule.name] = json_number(rule.is_decimal ? *number : std::trunc(*number));
    }

    void read_flag(const std::string& name) {
        details_[name] = !has({"", "0", "f", "false", "off"}, to_lower(text(name).value_or("")));
    }

    void read_options() {
        constexpr std::size_t longest = 512;
        for (const char* name : {"compiler_options", "command_line_arguments"}) {
            const auto given = text(name);
            details_[name] = given ? Json(*given) : Json();
            if (given && count_characters(*given) > longest)
                refuse(name, "is too long (maximum is 512 characters)");
            if (given && given->find('\0') != std::string::npos) refuse(name, "is invalid");
        }
        if (row_ != nullptr && !row_->is_compiled && !is_blank(text("compiler_options")))
            refuse("compiler_options",
                   "setting compiler options is only allowed for compiled languages");
    }

    std::optional<CallbackAddress> read_callback() {
        const auto given = text("callback_url");
        details_["callback_url"] = given ? Json(*given) : Json();
        if (is_blank(given)) return std::nullopt;
        if (const auto url = offer_.callbacks.admit(*given))
            return CallbackAddress{*given, url->origin()};
        refuse("callback_url", "setting callback is not allowed");
        return std::nullopt;
    }

    const Json& given_;
    bool is_base64_;
    const Offer& offer_;
    Json& errors_;
    const LanguageRow* row_ = nullptr;
    Json details_;
};

}  // namespace

std::string decimal_text(double value) {
    const std::string text = format_number(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::optional<NewSubmission> read_submission(const Json& given, bool is_base64, const Offer& offer,
                                             Json& errors) {
    return AttributeReader(given, is_base64, offer, errors).read();
}

std::vector<SourceFile> unzip_additional_files(std::string_view zip) {
    return package::read_zip(zip, "the zip", {5000, most_extracted_kib * kib, 64 * mib});
}

}  // namespace judge::service::judge0
