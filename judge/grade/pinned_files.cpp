#include "grade/pinned_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"

namespace judge::grade {
namespace {

[[noreturn]] void throw_changed(const fs::path& file) {
    throw JudgeError(for_jury_or(file.string(), "a file of the problem") +
                     for_anyone(" changed while it was in use. Grade it again."));
}

}  // namespace

std::optional<PinnedFiles::Pin> PinnedFiles::find_pin(const fs::path& file) const {
    const std::lock_guard lock(mutex_);
    const auto found = pins_.find(file.native());
    return found != pins_.end() ? std::optional(found->second) : std::nullopt;
}

std::string PinnedFiles::hash_contents(const fs::path& file, const Bytes& contents) const {
    const std::string stamp = contents.stamp();
    if (stamp.empty()) return sha256(contents.view());
    std::unique_lock lock(mutex_);
    if (const auto known = hash_by_stamp_.find(stamp); known != hash_by_stamp_.end())
        return known->second;
    lock.unlock();
    throw_if_interrupted();
    const std::string hash = sha256(contents.view());
    if (!contents.is_intact()) throw_changed(file);
    lock.lock();
    return hash_by_stamp_[stamp] = hash;
}

Bytes PinnedFiles::open(const fs::path& file) const {
    if (file.empty()) return {};
    Bytes contents;
    try {
        contents = read_file(file, largest_file_bytes, Watch::yes);
    } catch (const InputError&) {
        if (find_pin(file)) throw_changed(file);
        throw;
    }
    Pin now{.stamp = contents.stamp()};
    if (now.stamp.empty()) now.hash = sha256(contents.view());
    std::unique_lock lock(mutex_);
    const Pin first = pins_.try_emplace(file.native(), now).first->second;
    lock.unlock();

    if (!now.stamp.empty() && now.stamp == first.stamp) return contents;
    if (first.hash.empty()) throw_changed(file);
    if ((now.hash.empty() ? hash_contents(file, contents) : now.hash) != first.hash)
        throw_changed(file);
    return contents;
}

std::string PinnedFiles::hash_of(const fs::path& file) const {
    if (const auto pin = find_pin(file); pin && !pin->hash.empty()) return pin->hash;
    const std::string hash = hash_contents(file, open(file));
    const std::lock_guard lock(mutex_);
    return pins_[file.native()].hash = hash;
}

bool PinnedFiles::known_to_differ(const fs::path& first, const fs::path& second) const {
    const std::string one = find_pin(first).value_or(Pin()).hash;
    const std::string other = find_pin(second).value_or(Pin()).hash;
    return !one.empty() && !other.empty() && one != other;
}

void PinnedFiles::repeat_until_intact(const std::function<void(const ReadFile&)>& use) const {
    constexpr int most_attempts = 3;
    for (int attempt = 1;; ++attempt) {
        std::vector<std::pair<fs::path, Bytes>> opened;
        std::exception_ptr failure;
        try {
            use([&](const fs::path& file) {
                const Bytes& contents = opened.emplace_back(file, open(file)).second;
                if (inspect_) inspect_(file, contents.view());
                return contents;
            });
        } catch (const JudgeError&) {
            failure = std::current_exception();  // It too may have come of the change.
        }
        const auto changed =
            std::ranges::find_if(opened, [](const auto& file) { return !file.second.is_intact(); });
        if (changed == opened.end()) return failure ? std::rethrow_exception(failure) : void();
        if (attempt == most_attempts) throw_changed(changed->first);
    }
}

}  // namespace judge::grade
