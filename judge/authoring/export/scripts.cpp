#include "authoring/export/scripts.hpp"

#include <set>

#include "package/names.hpp"

namespace judge::authoring {

std::string shell_word(std::string_view text) {
    const bool plain = package::is_allowed_name(replace_all(text, "/", "_"));
    return plain ? std::string(text) : "'" + replace_all(text, "'", "'\\''") + "'";
}

Commands commands_for(const std::string& language, const Strings& sources,
                      const std::string& entry) {
    if (language == "python3") return {"", "python3 -B -X utf8 \"$here\"/" + shell_word(entry)};
    const std::string standard =
        has({"cpp11", "cpp14", "cpp17", "cpp23"}, language) ? language.substr(3) : "20";
    std::string command =
        language == "c" ? "cc -x c -std=gnu17" : "c++ -x c++ -std=gnu++" + standard;
    command += " -O2 -pthread -DONLINE_JUDGE -o a.out";
    for (const std::string& source : sources)
        command += " " + shell_word(source.starts_with('-') ? "./" + source : source);
    return {command + " -lm", "\"$here/a.out\""};
}

std::vector<SourceFile> behind_scripts(const std::vector<SourceFile>& files,
                                       const std::string& prefix, const std::string& build_commands,
                                       const std::string& run_script) {
    std::set<std::string> folders;
    std::set<std::string> taken{"build", "run"};
    for (const SourceFile& file : files) {
        const fs::path place = prefix + file.name;
        folders.insert(place.parent_path());
        taken.insert(*place.begin());
    }
    std::string build = "#!/bin/sh\nset -e\n";
    for (const std::string& folder : folders) build += "mkdir -p " + shell_word(folder) + "\n";
    std::vector<SourceFile> flat;
    for (const SourceFile& file : files) {
        std::string name = package::allowed_name(file.name);
        while (!taken.insert(name).second) name.insert(0, "_");
        // Not a move: BAPCtools builds among links, and Python imports from where a link leads.
        build += "cp " + name + " " + shell_word(prefix + file.name) + "\n";
        flat.push_back({name, file.contents});
    }
    flat.push_back({"build", Bytes(build + build_commands)});
    flat.push_back({"run", Bytes(run_script)});
    return flat;
}

}  // namespace judge::authoring
