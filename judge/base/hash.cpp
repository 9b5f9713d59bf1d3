#include "base/hash.hpp"

// OpenSSL 3 prefers EVP, which loads its providers and configuration on every start of ours.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>

#include "base/fd.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

class Hasher {
public:
    Hasher() { SHA256_Init(&context_); }

    Hasher& add(std::string_view bytes) {
        SHA256_Update(&context_, bytes.data(), bytes.size());
        return *this;
    }

    std::string finish() {
        std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
        SHA256_Final(digest.data(), &context_);
        return {digest.begin(), digest.end()};
    }

private:
    SHA256_CTX context_{};
};

std::string raw_sha256(std::string_view bytes) {
    return Hasher().add(bytes).finish();
}

}  // namespace

std::string sha256(std::string_view bytes) {
    return to_hex(raw_sha256(bytes));
}

std::string sha512(std::string_view bytes) {
    SHA512_CTX context{};
    std::array<unsigned char, SHA512_DIGEST_LENGTH> digest{};
    SHA512_Init(&context);
    SHA512_Update(&context, bytes.data(), bytes.size());
    SHA512_Final(digest.data(), &context);
    return to_hex(std::string(digest.begin(), digest.end()));
}

bool is_sha256(std::string_view text) {
    return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == text.npos;
}

std::string sha256_of_file(int file) {
    Hasher hasher;
    for_each_block(file, [&hasher](std::string_view block) { hasher.add(block); });
    return to_hex(hasher.finish());
}

std::string sha256_in_base64(std::string_view bytes) {
    return to_base64(raw_sha256(bytes));
}

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    ::EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                      reinterpret_cast<const unsigned char*>(bytes.data()),
                      static_cast<int>(bytes.size()));
    text.pop_back();
    return text;
}

std::string from_base64(std::string_view text) {
    std::string letters;
    for (const char byte : text) {
        if (byte == '=' && letters.size() % 4 >= 2) break;
        if (is_letter_or_digit(byte) || byte == '+' || byte == '/') letters += byte;
    }
    const std::size_t size = letters.size() * 3 / 4;
    letters.resize((letters.size() + 3) / 4 * 4, 'A');
    std::string bytes(letters.size() / 4 * 3, '\0');
    ::EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(letters.data()),
                      static_cast<int>(letters.size()));
    bytes.resize(size);
    return bytes;
}

Key& Key::add(std::string_view field) {
    fields_ += raw_sha256(field);
    return *this;
}

}  // namespace judge
