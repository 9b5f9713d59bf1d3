#include "cache/record_cache.hpp"

#include <algorithm>
#include <charconv>

#include "base/hash.hpp"

namespace judge::cache {
namespace {

constexpr const char* kind = "notes";
constexpr const char* records_file = "notes";
constexpr std::size_t checksum_length = 64;

// A field is its length, a colon and its bytes. A record is a field that holds fields.
void add_field(std::string_view field, std::string& text) {
    text.append(std::to_string(field.size())).append(":").append(field);
}

std::string_view take_field(std::string_view& text) {
    std::size_t length = 0;
    const char* colon = std::from_chars(text.data(), text.data() + text.size(), length).ptr;
    text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(colon - text.data()) + 1));
    const std::string_view field = text.substr(0, length);
    text.remove_prefix(field.size());
    return field;
}

}  // namespace

RecordCache::RecordCache(const Cache& cache, std::string key, bool inherit)
    : cache_(cache), key_(std::move(key)) {
    const auto entry = inherit ? cache.find(kind, key_) : std::nullopt;
    if (entry) read(try_read_at(entry->hold->get(), records_file).value_or(""));
}

// Records become verdicts, so a damaged file counts as none.
void RecordCache::read(std::string_view text) {
    const std::string_view checksum = text.substr(0, checksum_length);
    text.remove_prefix(checksum.size());
    if (checksum != sha256(text)) return;
    while (!text.empty()) {
        std::string_view fields = take_field(text);
        Record& record = slots_[std::string(take_field(fields))].record;
        record.inherited = true;
        while (!fields.empty()) record.fields.emplace_back(take_field(fields));
    }
}

std::optional<RecordCache::Record> RecordCache::find(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto slot = slots_.find(name);
    if (slot == slots_.end()) return std::nullopt;
    slot->second.used = true;
    return slot->second.record;
}

void RecordCache::write(const std::string& name, Strings fields) {
    const std::lock_guard lock(mutex_);
    slots_[name] = {.record = {std::move(fields)}, .used = true};
    changed_ = true;
}

void RecordCache::save() {
    constexpr std::size_t most_unused = 5000;
    const std::lock_guard lock(mutex_);
    if (!std::exchange(changed_, false)) return;
    const auto unused = [](const auto& slot) { return !slot.second.used; };
    if (static_cast<std::size_t>(std::ranges::count_if(slots_, unused)) > most_unused)
        std::erase_if(slots_, unused);

    std::string text;
    for (const auto& [name, slot] : slots_) {
        std::string fields;
        add_field(name, fields);
        for (const std::string& field : slot.record.fields) add_field(field, fields);
        add_field(fields, text);
    }
    cache_.replace(kind, key_, [&text](int folder) {
        write_file_at(folder, records_file, sha256(text) + text);
        return true;
    });
}

}  // namespace judge::cache
