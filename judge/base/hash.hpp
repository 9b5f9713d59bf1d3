// SHA-256, for pinned tests and cache keys, and SHA-512 for the seeds of BAPCtools.
#pragma once

#include <string>
#include <string_view>
#include "base/text.hpp"

namespace judge {

/// Lower-case hexadecimal, as `sha256sum` prints it.
std::string sha256(std::string_view bytes);
std::string sha512(std::string_view bytes);
/// Whether `sha256` could give this text.
bool is_sha256(std::string_view text);

/// Of an open file, which is read and not mapped, so that it is no matter if it shrinks meanwhile.
std::string sha256_of_file(int file);
/// The same as `sha256` but in base64, as web pages name a script.
std::string sha256_in_base64(std::string_view bytes);
std::string to_base64(std::string_view bytes);
/// Passes over whatever is not of the alphabet, as MIME asks, and ends at the padding.
std::string from_base64(std::string_view text);

/// A hash of a list of fields. No two different lists give the same bytes to hash.
class Key {
public:
    Key& add(std::string_view field);
    template <typename Fields>
    Key& add_all(const Fields& fields) {
        add(std::to_string(fields.size()));
        for (const auto& field : fields) add(field);
        return *this;
    }
    Key& add_numbers(auto... numbers) {
        return add(join({format_number(static_cast<double>(numbers))...}, " "));
    }

    std::string hex() const { return sha256(fields_); }

private:
    std::string fields_;
};

}  // namespace judge
