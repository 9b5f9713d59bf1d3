#include "toolchain/compile/placeholders.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "sandbox/host_memory.hpp"

namespace judge::toolchain {
namespace {

// The prefix keeps a name from being read as an option.
std::string as_argument(const std::string& name) {
    return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

Strings shallowest_path(const Strings& names) {
    std::map<std::ptrdiff_t, Strings> by_depth;
    for (const std::string& name : names) {
        by_depth[std::count(name.begin(), name.end(), '/')].push_back(as_argument(name));
    }
    return by_depth.empty() ? Strings() : by_depth.begin()->second;
}

// A collector that is promised the whole limit lets garbage carry the process past it.
std::uint64_t heap_mib_within(std::uint64_t limit_mib) {
    // The JVM claims all of its heap as it starts, which the kernel refuses past the host's memory.
    const std::uint64_t memory_mib = std::min(limit_mib, sandbox::host_memory_bytes() / mib);
    const std::uint64_t runtimes_own_mib = 40 + memory_mib / 32;
    return std::max<std::uint64_t>(memory_mib - std::min(runtimes_own_mib, memory_mib / 2), 8);
}

}  // namespace

Placeholders placeholders_for(const Language& language, const Installation& installation,
                              const Layout& layout, std::uint64_t memory_bytes,
                              std::uint64_t real_stack_bytes) {
    // Short of the real stack, so that a runtime sees the end coming. The JVM takes at most 1 GiB.
    const std::uint64_t stack_bytes = std::clamp(
        (real_stack_bytes != 0 ? real_stack_bytes : memory_bytes) / 8 * 7, mib, 1024 * mib);
    Placeholders values{{"entry", {as_argument(layout.entry)}},
                        {"class", {layout.main_class}},
                        {"sources", {}},
                        {"top_sources", shallowest_path(layout.sources)},
                        {"library", {library_folder}},
                        {"precompiled", {}},
                        {"debug_arguments", {}},
                        {"prefix", {installation.first_tool.parent_path().parent_path()}},
                        {"memory_mib", {std::to_string(memory_bytes / mib)}},
                        {"heap_mib", {std::to_string(heap_mib_within(memory_bytes / mib))}},
                        {"slack_mib", {std::to_string(memory_bytes / mib / 8 + 1)}},
                        {"stack_kib", {std::to_string(stack_bytes / kib)}}};
    for (const std::string& name : layout.sources) values["sources"].push_back(as_argument(name));
    for (const Tool& tool : language.tools) {
        values[tool.placeholder] = {installation.tools.at(tool.placeholder)};
    }
    values["flags"] = fill_in(language.flags, values);
    return values;
}

Strings placeholder_names() {
    Strings names{"folder", "scratch"};  // The sandbox fills these.
    for (const auto& [name, value] : placeholders_for({}, {}, {}, 0)) names.push_back(name);
    return names;
}

exec::Program program_for(const Strings& command, const Language& language,
                          const Installation& installation, const Placeholders& values) {
    exec::Program program{.command = installation.resolve(fill_in(command, values)),
                          .environment = fill_in(language.environment, values)};
    program.environment.push_back("PATH=" + installation.search_path());
    return program;
}

}  // namespace judge::toolchain
