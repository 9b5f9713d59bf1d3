// The cache.
#include "cache/cache.hpp"

#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"

namespace judge {
namespace {

using cache::Cache;

constexpr std::size_t entry_bytes = 100'000;
// Three entries fit, and still do after an eviction has made its extra room. Four do not.
constexpr std::uint64_t cap_of_three = 410'000;

cache::Entry put(const Cache& cache, const std::string& key) {
    const auto fill = [](int folder) {
        write_file_at(folder, "data", std::string(entry_bytes, 'x'));
        return true;
    };
    return cache.find_or_make("test", key, fill).value();
}

void backdate(const fs::path& path, int hours) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
}

TEST_CASE("the store finds an entry by kind and key, in a later run too", "[store]") {
    const TestFolder root;
    put(Cache(root.path(), cap_of_three), "a");
    const Cache later(root.path(), cap_of_three);
    CHECK(fs::file_size(later.find("test", "a").value().path / "data") == entry_bytes);
    CHECK_FALSE(later.find("test", "b"));
    CHECK_FALSE(later.find("program", "a"));
}

TEST_CASE("work that fails leaves nothing in the store", "[store]") {
    const TestFolder root;
    const Cache cache(root.path(), cap_of_three);
    const auto give_up = [](int folder) {
        write_file_at(folder, "half", "");
        return false;
    };
    const auto crash = [](int /*folder*/) -> bool { throw JudgeError("broken"); };
    CHECK_FALSE(cache.find_or_make("test", "a", give_up));
    CHECK_THROWS_WITH(cache.find_or_make("test", "a", crash), "broken");
    CHECK(fs::is_empty(cache.temp_folder()));
    CHECK(list_names(put(cache, "a").hold->get()).size() == 2);  // Its data, and the list of files.
}

TEST_CASE("threads that race for one key do the work once", "[store]") {
    const TestFolder root;
    Strings seen(8);
    std::atomic<int> fills = 0;
    std::latch start(std::ssize(seen));
    const auto fill = [&](int folder) {
        write_file_at(folder, "data", std::to_string(++fills));
        return true;
    };
    std::vector<std::jthread> threads;
    threads.reserve(seen.size());
    for (std::string& text : seen) {
        threads.emplace_back([&] {
            start.arrive_and_wait();
            const Cache cache(root / "cache", cap_of_three);
            text = contents_of(cache.find_or_make("test", "a", fill).value().path / "data");
        });
    }
    threads.clear();
    CHECK(seen == Strings(8, "1"));
    CHECK(fills == 1);
}

TEST_CASE("entries stay whole while other threads evict", "[store]") {
    const TestFolder root;
    const Cache cache(root.path(), 0);
    std::atomic<int> whole = 0;
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (int turn = 0; turn < 10; ++turn) {
                const cache::Entry entry = put(cache, std::to_string(turn % 3));
                if (contents_of(entry.path / "data").size() == entry_bytes) ++whole;
            }
        });
    }
    threads.clear();
    CHECK(whole == 40);
}

TEST_CASE("past its cap the store drops the entry used longest ago", "[store]") {
    const TestFolder root;
    const Cache cache(root.path(), cap_of_three);
    backdate(put(cache, "a").path, 3);
    backdate(put(cache, "b").path, 2);
    backdate(put(cache, "c").path, 1);
    REQUIRE(cache.find("test", "a"));
    put(cache, "d");
    CHECK_FALSE(cache.find("test", "b"));
    for (const char* key : {"a", "c", "d"}) CHECK(cache.find("test", key));
    CHECK(fs::is_empty(cache.temp_folder()));
}

TEST_CASE("an entry is not evicted while any copy of it lives", "[store]") {
    const TestFolder root;
    const Cache cache(root.path(), 0);
    std::optional<cache::Entry> held = put(cache, "a");
    std::optional<cache::Entry> copy = held;
    held.reset();
    put(cache, "b");
    CHECK(fs::exists(copy->path / "data"));
    copy.reset();
    put(cache, "c");
    CHECK_FALSE(cache.find("test", "a"));
}

TEST_CASE("a cache in a folder that holds other things leaves them alone", "[store]") {
    const TestFolder home;
    const fs::path notes = home.write("tmp/thesis/notes.txt");
    put(Cache(home.path(), cap_of_three), "a");
    CHECK(fs::exists(notes));
}

TEST_CASE("a cache that cannot be made says how to choose another", "[store]") {
    const TestFolder folder;
    CHECK_THROWS_WITH(Cache(folder.write("file") / "cache", 0), contains("Set JUDGE_CACHE_DIR"));
}

}  // namespace
}  // namespace judge
