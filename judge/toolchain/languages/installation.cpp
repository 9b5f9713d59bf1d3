#include "toolchain/languages/installation.hpp"

#include <glob.h>

#include <algorithm>

#include "base/log.hpp"
#include "sandbox/host/spawn.hpp"

namespace judge::toolchain {
namespace {

// These need a cache or a server outside the sandbox; the compiler is further along the PATH.
bool is_compiler_wrapper(const fs::path& program) {
    return has({"ccache", "sccache", "distcc", "icecc"},
               fs::canonical(program).filename().native());
}

bool is_system_prefix(const fs::path& prefix) {
    return prefix == "/" || prefix == "/usr" || prefix == "/usr/local";
}

// Follows links while the name stays the same: clang++ is a link to clang, and acts on its name.
fs::path follow_same_name(fs::path program) {
    for (program = fs::canonical(program.parent_path()) / program.filename();
         fs::is_symlink(program);) {
        const fs::path next = program.parent_path() / fs::read_symlink(program);
        if (next.filename() != program.filename()) break;
        program = fs::canonical(next.parent_path()) / next.filename();
    }
    return program;
}

void add_location(const fs::path& program, Installation& installation) {
    const fs::path folder = program.parent_path();
    if (folder.filename() != "bin") {
        installation.other_paths.push_back(program);
    } else if (!is_system_prefix(folder.parent_path())) {
        installation.prefixes.push_back(folder.parent_path());
    }
    // conda's packages link to libraries at the top of their environment, however deep they lie.
    if (is_within(folder, "/usr/bin")) return;
    for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
        std::error_code ignored;
        if (is_system_prefix(above) || !fs::exists(above / "conda-meta", ignored)) continue;
        installation.prefixes.push_back(above);
        break;
    }
}

// Asks a shim or a virtual environment where the real program and its files are.
std::optional<fs::path> look_behind(const fs::path& program, const Strings& locate,
                                    Installation& installation) {
    if (locate.empty() || program.parent_path() == "/usr/bin") {
        return follow_same_name(program);
    }
    Strings command{program};
    append(command, locate);
    std::vector<fs::path> paths;
    for (const fs::path line : split(sandbox::ask_host(command).value_or(""), '\n')) {
        std::error_code ignored;
        if (line.is_absolute() && fs::exists(line, ignored)) paths.push_back(line);
    }
    if (paths.empty()) return std::nullopt;
    for (const fs::path& path : paths) {
        if (fs::is_directory(path) && !is_system_prefix(path))
            installation.prefixes.push_back(path);
    }
    if (!fs::is_directory(paths.front())) {
        // A link in `bin` may be a virtual environment's. Any other is shown in the sandbox as the
        // file that it leads to, which then cannot find the libraries beside it.
        const bool is_in_bin = paths.front().parent_path().filename() == "bin";
        return is_in_bin ? paths.front() : follow_same_name(paths.front());
    }
    const fs::path inside = paths.front() / "bin" / program.filename();
    return fs::exists(inside) ? inside : follow_same_name(program);
}

std::optional<fs::path> find_tool(const Strings& names, const Language& language,
                                  Installation& installation) {
    const bool is_first = installation.first_tool.empty();
    const Strings locate = is_first ? language.locate : Strings();
    for (const std::string& name : names) {
        // The java that came with a javac can run its classes; the one on the PATH may be older.
        std::vector<fs::path> candidates;
        if (!is_first) {
            candidates = sandbox::find_on_path(installation.first_tool.parent_path() / name);
        }
        for (fs::path& path : sandbox::find_on_path(name)) candidates.push_back(std::move(path));
        for (const fs::path& candidate : candidates) {
            if (is_compiler_wrapper(candidate)) continue;
            if (auto real = look_behind(candidate, locate, installation)) return real;
            log::debug(candidate.string() + " does not say where it is installed; passed over");
        }
    }
    return std::nullopt;
}

void add_matches(const std::string& pattern, std::vector<fs::path>& paths) {
    glob_t matches{};
    if (::glob(pattern.c_str(), GLOB_TILDE, nullptr, &matches) == 0) {
        paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
    }
    ::globfree(&matches);
}

bool holds_other_things(const fs::path& prefix, const std::vector<fs::path>& hidden) {
    if (is_within(fs::path(environment("HOME")) / ".local", prefix)) return true;
    if (prefix == "/opt" || prefix == "/tmp") return true;
    return std::any_of(hidden.begin(), hidden.end(), [&prefix](const fs::path& secret) {
        return is_within(fs::weakly_canonical(secret), prefix);
    });
}

}  // namespace

void Installation::add(const Installation& other, const std::string& code) {
    for (const auto& [name, program] : other.tools) tools[code + " " + name] = program;
    prefixes.insert(prefixes.end(), other.prefixes.begin(), other.prefixes.end());
    other_paths.insert(other_paths.end(), other.other_paths.begin(), other.other_paths.end());
    identity += other.identity;
}

Strings Installation::resolve(Strings command) const {
    const auto tool = command.empty() ? tools.end() : tools.find(command.front());
    if (tool != tools.end()) command.front() = tool->second;
    return command;
}

std::string Installation::search_path() const {
    // The system's come last, or /usr/bin/gcc would bring /usr/bin/python3 ahead of pyenv's.
    const Strings system{"/usr/local/bin", "/usr/bin", "/bin"};
    Strings folders;
    for (const auto& [name, program] : tools) {
        const std::string folder = program.parent_path();
        if (!has(system, folder) && !has(folders, folder)) folders.push_back(folder);
    }
    append(folders, system);
    return join(folders, ":");
}

std::vector<fs::path> Installation::paths_to_show(const std::vector<fs::path>& hidden) const {
    std::vector<fs::path> paths = other_paths;
    for (const fs::path& prefix : prefixes) {
        if (!holds_other_things(prefix, hidden)) {
            paths.push_back(prefix);
            continue;
        }
        for (const char* part : {"bin", "include", "lib", "lib64", "libexec", "pyvenv.cfg"}) {
            paths.push_back(prefix / part);
        }
    }
    return paths;
}

Installation find_installation(const Language& language) {
    Installation installation;
    for (const auto& [placeholder, names] : language.needed_tools()) {
        const auto program = find_tool(names, language, installation);
        if (!program) {
            throw LanguageError(language.name,
                                "no working " + join(names, " or ") + " is on the PATH",
                                language.install.empty() || names.front().starts_with('/')
                                    ? "Install it"
                                    : "Install it: " + language.install);
        }
        const fs::path real = fs::canonical(*program);
        installation.tools[placeholder] = *program;
        if (installation.first_tool.empty()) installation.first_tool = *program;
        add_location(*program, installation);
        add_location(real, installation);
        installation.identity +=
            real.string() + " " + std::to_string(fs::file_size(real)) + " " +
            std::to_string(fs::last_write_time(real).time_since_epoch().count());
    }
    for (const std::string& pattern : language.expose)
        add_matches(pattern, installation.other_paths);
    return installation;
}

}  // namespace judge::toolchain
