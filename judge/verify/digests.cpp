#include "verify/digests.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/stamp.hpp"
#include "grade/test_files.hpp"

namespace judge::verify {
namespace {

std::string oddity_of(const Cleaned& cleaned) {
    const std::string_view text = cleaned.text.view();
    if (is_in_code_page(text)) return "is not in UTF-8, so programs may read or write other bytes";
    if (grade::is_like_utf16(text))
        return "has a zero beside every byte, as UTF-16 has, and programs are given those zeros";
    if (cleaned.change.empty()) return "";
    return cleaned.change + ", which this judge reads past but others may not";
}

Digest digest_of(const Bytes& contents, const std::string& hash, bool raw) {
    Digest digest{.hash = hash, .text_hash = hash, .bytes = contents.view().size()};
    if (raw) return digest;
    const Cleaned cleaned = clean(contents);
    if (!cleaned.change.empty()) digest.text_hash = sha256(cleaned.text.view());
    digest.oddity = oddity_of(cleaned);
    return digest;
}

}  // namespace

const Digest& Digests::of(const fs::path& file) {
    const std::string hash = problem_.files().hash_of(file);
    std::unique_lock lock(mutex_);
    if (const auto known = by_path_.find(file); known != by_path_.end()) return known->second;
    if (!by_hash_.contains(hash)) {
        lock.unlock();
        Digest made = problem_.files().reading([&](const grade::ReadFile& read) {
            return digest_of(read(file), hash, problem_.raw_tests);
        });
        lock.lock();
        by_hash_.emplace(hash, std::move(made));
    }
    Digest digest = by_hash_.at(hash);
    digest.inode = inode_of(file);
    return by_path_.emplace(file, std::move(digest)).first->second;
}

}  // namespace judge::verify
