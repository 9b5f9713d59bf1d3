// Files and temporary folders.
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/temp_folder.hpp"
#include "base/yaml.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"

namespace judge {
namespace {

TEST_CASE("a file is read whole, up to its limit", "[files]") {
    const TestFolder folder;
    const std::size_t size = GENERATE(1, 128 * 1024 - 1, 128 * 1024, 300'000);
    const std::string text = std::string(size - 1, 'a') + "z";
    const fs::path file = folder.write("deep/file", text);
    CHECK((read_file(file, size).view() == text));
    CHECK_THROWS_WITH(read_file(file, size - 1), contains("larger than the limit"));
}

TEST_CASE("what cannot be read is bad input, by name", "[files]") {
    const TestFolder folder;
    CHECK_THROWS_WITH(read_file(folder / "absent"), contains("absent: No such file"));
    CHECK_THROWS_AS(read_file(folder.path()), InputError);
    CHECK_THROWS_AS(list_folder(folder / "absent"), InputError);
    const fs::path large = folder.write("large.yaml", std::string((4U << 20U) + 1, '#'));
    CHECK_THROWS_WITH(Yaml::load(large), contains("large.yaml: is larger than the limit of 4 MiB"));
}

TEST_CASE("a pipe is read to its end, and a sealed file cannot change", "[files]") {
    Pipe pipe = make_pipe();
    write_all(pipe.write_end.get(), "piped");
    pipe.write_end.close();
    CHECK(Bytes::of_file(pipe.read_end.get()).view() == "piped");

    const Fd sealed = make_sealed_file("fixed");
    CHECK_THROWS_AS(write_all(sealed.get(), "x"), JudgeError);
    CHECK(::ftruncate(sealed.get(), 0) != 0);
    CHECK(read_all(sealed.get()) == "fixed");
}

TEST_CASE("written files are readable by all, whatever the umask", "[files]") {
    const TestFolder folder;
    const mode_t before = ::umask(077);
    write_file_at(folder.fd(), "sub/data", "");
    write_file_at(folder.fd(), "sub/program", "", true);
    ::umask(before);
    CHECK(fs::status(folder / "sub").permissions() == fs::perms{0755});
    CHECK(fs::status(folder / "sub/data").permissions() == fs::perms{0644});
    CHECK(fs::status(folder / "sub/program").permissions() == fs::perms{0755});
}

TEST_CASE("a path is within a folder by whole names", "[files]") {
    CHECK(is_within("/a/b", "/a"));
    CHECK(is_within("/a", "/a"));
    CHECK(is_within("/a", "/"));
    CHECK_FALSE(is_within("/ab", "/a"));
    CHECK_FALSE(is_within("/a", "/a/b"));
}

TEST_CASE("a tree deeper than any path is removed", "[files]") {
    const TestFolder folder;
    folder.write("tree/removed-0/removed-1/file");  // The names that removal itself uses.
    Fd level = open_path(folder / "tree", O_DIRECTORY);
    for (int depth = 0; depth < 1100; ++depth) {
        make_folder_at(level.get(), "down");
        level = open_at(level.get(), "down", O_DIRECTORY);
    }
    remove_tree(folder / "tree");
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("removal gets past permissions and follows no link", "[files]") {
    const TestFolder folder;
    const fs::path kept = folder.write("outside/kept");
    folder.write("tree/a/b/file");
    fs::create_symlink(folder / "outside", folder / "tree/a/link");
    for (const char* name : {"tree/a/b/file", "tree/a/b", "tree/a", "tree"}) {
        fs::permissions(folder / name, fs::perms::none);
    }
    remove_tree(folder / "tree");
    CHECK_FALSE(fs::exists(folder / "tree"));
    CHECK(fs::exists(kept));
    CHECK(fs::status(folder / "outside").permissions() == fs::perms{0755});
}

TEST_CASE("a temporary folder is private, and goes with its owner unless kept", "[files]") {
    const TestFolder parent;
    {
        const TempFolder passing(parent.path());
        write_file_at(passing.fd(), "sub/file", "");
        CHECK(fs::status(passing.path()).permissions() == fs::perms::owner_all);
        TempFolder(parent.path()).keep_as(parent / "kept");
    }
    CHECK(list_names(parent.fd()) == Strings{"kept"});
}

TEST_CASE("a sweep removes only the folders that nobody holds", "[files]") {
    const TestFolder parent;
    const TempFolder live(parent.path());
    fs::path orphan;
    {
        TempFolder dying(parent.path());
        orphan = dying.path();
        dying.keep_as(orphan);
    }
    REQUIRE(fs::exists(orphan));
    sweep_temp_folders(parent.path());
    CHECK(fs::exists(live.path()));
    CHECK_FALSE(fs::exists(orphan));
}

}  // namespace
}  // namespace judge
