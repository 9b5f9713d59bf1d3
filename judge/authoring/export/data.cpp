// Writes `data`: tests, self-tests, their settings, and what is shown beside them.
#include "authoring/export/arguments.hpp"
#include "authoring/export/refusals.hpp"
#include "authoring/export/scoring.hpp"
#include "package/icpc/constants.hpp"

namespace judge::authoring {
namespace {

using Copy = Contents::Copy;

std::string folder_of(const std::string& name) {
    return fs::path(name).parent_path();
}

class DataWriter {
public:
    explicit DataWriter(const Job& job)
        : job_(job), problem_(job.problem), contents_(job.contents), arguments_(job) {}

    void write() {
        add_group(problem_.root, 0);
        for (const Test& test : problem_.tests)
            add_test(test, problem_.raw_tests ? Copy::as_it_is : Copy::as_text);
        add_self_tests();
        if (problem_.is_icpc()) add_display_files();
        for (const auto& [name, keys] : test_keys_) {
            if (!keys.empty()) contents_.add("data/" + name + ".yaml", keys.str());
        }
        for (const auto& [name, folder] : folders_) {
            // In 2025-09 it is this file that makes a folder below `secret` a group.
            const bool marks_group = !job_.legacy() && name.find('/') != std::string::npos;
            if (folder.keys.empty() && !marks_group) continue;
            contents_.add(
                fs::path("data") / name / (job_.legacy() ? "testdata.yaml" : "test_group.yaml"),
                folder.keys.empty() ? "{}\n" : folder.keys.str());
        }
    }

private:
    struct Folder {
        YamlMap keys;
        /// The test whose arguments the folder's file gives.
        const Test* model = nullptr;
    };

    void add_group(const Group& group, int depth) {
        folders_[group.name].keys = scoring_keys(job_, group);
        bool has_own_tests = false;
        for_each_child(group, [&](std::size_t) { has_own_tests = true; }, [](const Group&) {});
        // 2025-09 has groups only right below `secret`, and never beside tests.
        if (!job_.legacy() && depth > 0 && (group.name != "secret" || has_own_tests)) return;
        for (const Group& subgroup : group.subgroups) add_group(subgroup, depth + 1);
    }

    // Any legacy folder can have settings, but no test. In 2025-09 only groups and tests can.
    void add_arguments(const Test& test) {
        std::string name = folder_of(test.name);
        while (!job_.legacy() && !folders_.contains(name)) name = folder_of(name);
        if (name.empty()) return arguments_.add(test, test_keys_[test.name]);
        Folder& folder = folders_[name];
        if (folder.model == nullptr) {
            folder.model = &test;
            arguments_.add(test, folder.keys);
        } else if (!arguments_.agree(*folder.model, test)) {
            if (!job_.legacy()) return arguments_.add(test, test_keys_[test.name]);
            refuse(problem_, test.name, job_.version,
                   "validator arguments that differ from those of " + folder.model->name,
                   use_other_version(job_.version));
        }
    }

    // In a scored legacy package every folder is a group, so one that only organises must go.
    void refuse_folder_within_group(const Test& test) const {
        if (!job_.legacy() || problem_.aggregation != Aggregation::subtasks) return;
        if (folders_.contains(folder_of(test.name))) return;
        refuse(problem_, folder_of(test.name), job_.version,
               "a folder of scored tests that is not a group",
               "Move its tests up into their group, or export it with --format 2025-09");
    }

    void add_test(const Test& test, Copy how) {
        refuse_folder_within_group(test);
        add_arguments(test);
        const std::string stem = "data/" + test.name;
        contents_.copy(stem + ".in", test.input, how);
        if (!test.name.starts_with("invalid_input"))
            contents_.copy(stem + ".ans", test.answer, how);
        for (const auto& [name, file] : test.files) contents_.copy(stem + ".files/" + name, file);
        if (test.output.empty() || test.name.starts_with("invalid_input")) return;
        if (job_.legacy()) return note_left_out(".out");
        contents_.copy(stem + ".out", test.output, how);
    }

    void add_self_tests() {
        const SelfTests& cases = problem_.self_tests;
        for (const auto& [folder, tests] : {std::pair{"invalid_input", &cases.invalid_inputs},
                                            {"valid_output", &cases.valid_outputs},
                                            {"invalid_output", &cases.invalid_outputs}}) {
            if (job_.legacy() && !tests->empty()) {
                contents_.note(std::string("data/") + folder +
                               ": left out, as the legacy format has no self-tests.");
                continue;
            }
            for (Test test : *tests) {
                // Drafts of the format spelt these folders otherwise.
                test.name = folder + test.name.substr(test.name.find('/'));
                add_test(test, Copy::as_it_is);  // A stray CR may be the very point of the case.
            }
        }
        if (cases.valid_inputs.empty()) return;
        contents_.note(
            "the validator's valid cases: left out, as the format has no place for them.");
    }

    void note_left_out(const std::string& suffix) {
        contents_.note("data: the " + suffix +
                       " files are left out, as the legacy format has none.");
    }

    // A hint or a description is a file in the legacy format, and a key in 2025-09.
    void add_remark(const std::string& test, const std::string& key, std::string_view text) {
        if (text.empty()) return;
        const std::string file = "data/" + test + (key == "hint" ? ".hint" : ".desc");
        if (!job_.legacy()) {
            test_keys_[test].text(key, text);
        } else if (!contents_.holds(file)) {
            contents_.add(file, std::string(text) + "\n");
        }
    }

    void add_display_keys(const fs::path& file, const std::string& owner, bool is_test) {
        const Bytes text = package::with_constants(Yaml::read(file), problem_.constants);
        const Yaml settings = Yaml::parse(text.view(), file.string());
        for (const char* key : {"hint", "description"}) {
            if (is_test) add_remark(owner, key, trim(settings[key].text()));
        }
        if (job_.legacy() || (!is_test && !folders_.contains(owner))) return;
        YamlMap& keys = is_test ? test_keys_[owner] : folders_[owner].keys;
        for (const char* key : {"input_visualizer_args", "output_visualizer_args"})
            keys.copy(key, settings[key]);
        if (const Yaml flag = settings["full_feedback"])
            keys.word("full_feedback", flag.flag(false) ? "true" : "false");
    }

    void add_display_file(const fs::path& file, const std::string& name) {
        const std::string suffix = suffix_of(file);
        const std::string stem = name.substr(0, name.size() - suffix.size());
        const bool is_test = contents_.holds("data/" + stem + ".in");
        if (has({".statement", ".download"}, suffix)) {
            if (job_.legacy()) return note_left_out(suffix);
            contents_.copy("data/" + name, file);
        } else if (suffix == ".interaction") {
            contents_.copy("data/" + stem + suffix, file);
        } else if (is_test && has({".png", ".jpg", ".jpeg", ".svg"}, suffix)) {
            contents_.copy("data/" + stem + suffix, file, Copy::as_it_is);
        } else if (is_test && has({".hint", ".desc"}, suffix)) {
            add_remark(stem, suffix == ".hint" ? "hint" : "description",
                       trim(read_text(file).view()));
        } else if (suffix == ".yaml" && (is_test || to_lower(stem).ends_with("/test_group"))) {
            add_display_keys(file, is_test ? stem : folder_of(name), is_test);
        }
    }

    void add_display_files() {
        for (const package::TreeEntry& file : job_.origin.files_in("data")) {
            const std::size_t slash = file.name.find('/');
            const std::string top = to_lower(file.name.substr(0, slash));
            if (slash == std::string::npos || !has({"sample", "secret"}, top)) continue;
            const std::string name = top + file.name.substr(slash);
            if (to_lower(name).find(".files/") == std::string::npos)
                add_display_file(file.path, name);
        }
    }

    const Job& job_;
    const Problem& problem_;
    Contents& contents_;
    ArgumentKeys arguments_;
    /// By their paths below `data`.
    std::map<std::string, Folder> folders_;
    std::map<std::string, YamlMap> test_keys_;
};

}  // namespace

void add_data(const Job& job) {
    DataWriter(job).write();
}

}  // namespace judge::authoring
