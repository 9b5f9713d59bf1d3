#include "package/icpc/data.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace judge::package {
namespace {

// A folder's files, found by their exact name or else in any letter case.
class Files {
public:
    void add(const TreeEntry& entry) {
        exact_[entry.name] = entry.path;
        any_case_[to_lower(entry.name)] = entry.path;
    }
    std::optional<fs::path> find(const std::string& name) const {
        if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
        const auto found = any_case_.find(to_lower(name));
        return found != any_case_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::map<std::string, fs::path> exact_;
    std::map<std::string, fs::path> any_case_;
};

class DataReader {
public:
    DataReader(const Tree& tree, const Recipes& recipes, Reading reading, Strings& warnings)
        : tree_(tree), recipes_(recipes), reading_(reading), warnings_(warnings) {}

    DataNode read_folder(const fs::path& folder, const std::string& prefix, int depth) {
        Tree::check_depth(folder, depth);
        const std::vector<TreeEntry> entries = tree_.list(folder);
        Files files;
        for (const TreeEntry& entry : entries) files.add(entry);

        DataNode node{.name = prefix.substr(0, prefix.size() - 1)};
        for (const char* name :
             {"test_group.yaml", "testdata.yaml", "test_group.yml", "testdata.yml"}) {
            if (!node.settings) node.settings = files.find(name);
        }
        for (const TreeEntry& entry : entries) {
            const std::string stem = entry.path.stem();
            const std::string suffix = suffix_of(entry.path);
            const bool has_input = files.find(stem + ".in") || recipes_.contains(prefix + stem);
            const bool hides_its_suffix = suffix == ".txt" && !entry.is_folder &&
                                          has({".in", ".ans", ".yaml", ".yml"}, suffix_of(stem));
            if (hides_its_suffix && !files.find(stem)) refuse_hidden_suffix(entry.path);
            if (depth == 0) {
                read_top_entry(entry, node);
            } else if (entry.is_folder && !(suffix == ".files" && has_input)) {
                node.children.push_back(
                    read_folder(entry.path, prefix + entry.name + "/", depth + 1));
            } else if (suffix == ".in") {
                node.children.push_back(read_test(entry.path, prefix + stem, files));
            } else if (suffix == ".ans" && !has_input) {
                warnings_.push_back(entry.path.string() + ": an answer with no input, ignored.");
            }
        }
        // A generated test may have settings and files here, like any other.
        for (const auto& [name, recipe] : recipes_) {
            const bool is_here =
                name.starts_with(prefix) && name.find('/', prefix.size()) == name.npos;
            if (is_here && !files.find(name.substr(prefix.size()) + ".in"))
                node.children.push_back(read_test("", name, files));
        }
        return node;
    }

private:
    void read_top_entry(const TreeEntry& entry, DataNode& root) {
        const std::string name = to_lower(entry.name);
        const bool for_validators = name.starts_with("invalid_") || name.starts_with("valid_");
        SelfTests any;
        const bool wanted = name == "sample" || name == "secret" ||
                            (reading_ == Reading::whole && self_tests_in(name, any) != nullptr);
        if (entry.is_folder && wanted) {
            root.children.push_back(read_folder(entry.path, name + "/", 1));
        } else if ((entry.is_folder && !for_validators) || name.ends_with(".in")) {
            warnings_.push_back(entry.path.string() +
                                ": ignored, as tests belong in sample or secret.");
        }
    }

    DataNode read_test(const fs::path& input, const std::string& name, const Files& files) {
        const std::string stem = fs::path(name).filename();
        Test test{.name = name, .input = input, .answer = files.find(stem + ".ans").value_or("")};
        if (name.starts_with("invalid_input")) test.answer = no_answer;
        if (const auto recipe = recipes_.find(name); recipe != recipes_.end())
            test.recipe = recipe->second;
        test.sample = name.starts_with("sample/");
        test.output = files.find(stem + ".out").value_or("");
        test.display_overridden =
            files.find(stem + ".ans.statement") || files.find(stem + ".in.statement");
        if (const auto folder = files.find(stem + ".files")) {
            for (const TreeEntry& file : tree_.list_files(*folder))
                test.files[file.name] = file.path;
        }
        return {.name = name, .test = std::move(test), .settings = files.find(stem + ".yaml")};
    }

    const Tree& tree_;
    const Recipes& recipes_;
    Reading reading_;
    Strings& warnings_;
};

void settle_missing_files(Test& test, bool interactive, Reading reading, Strings& warnings) {
    const bool is_graded = test.name.starts_with("sample/") || test.name.starts_with("secret/");
    const std::string stem = test.input.stem();
    if (test.answer.empty() && interactive) {
        warnings.push_back(test.input.string() +
                           ": has no answer, so the interactor gets an empty one.");
        test.answer = no_answer;
    } else if (test.answer.empty() && reading == Reading::for_generating) {
        test.recipe.emplace();
    } else if (test.answer.empty()) {
        throw InputError(test.input.string(), "has no answer",
                         "Add " + stem + ".ans, " +
                             (is_graded ? "make it with 'judge generate', " : "") +
                             "or remove the input");
    }
    if (test.output.empty() && !is_graded && !test.name.starts_with("invalid_input")) {
        throw InputError(test.input.string(), "has no output to check",
                         "Add " + stem + ".out, or remove the case");
    }
}

DataNode& child_of(DataNode& folder, const std::string& name, bool is_test) {
    const auto child = std::ranges::find_if(folder.children, [&](const DataNode& node) {
        return node.name == name && node.test.has_value() == is_test;
    });
    if (child != folder.children.end()) return *child;
    return folder.children.emplace_back(DataNode{.name = name});
}

DataNode& test_in(DataNode& root, const std::string& name) {
    return child_of(folder_in(root, fs::path(name).parent_path()), name, true);
}

}  // namespace

std::vector<Test>* self_tests_in(std::string_view folder, SelfTests& self_tests) {
    if (folder.ends_with('s')) folder.remove_suffix(1);  // As drafts of the format spelt them.
    if (folder == "invalid_input") return &self_tests.invalid_inputs;
    if (folder == "invalid_output") return &self_tests.invalid_outputs;
    return folder == "valid_output" ? &self_tests.valid_outputs : nullptr;
}

DataNode read_data(const IcpcLayout& layout, const Recipes& recipes, Reading reading,
                   Strings& warnings) {
    const auto data = layout.part("data");
    DataNode root =
        data ? DataReader(layout.tree(), recipes, reading, warnings).read_folder(*data, "", 0)
             : DataNode();
    for (const auto& [name, recipe] : recipes) {
        DataNode& node = test_in(root, name);
        if (node.test) continue;  // It was read with its folder.
        node.test = Test{.name = name, .recipe = recipe, .sample = name.starts_with("sample/")};
    }
    return root;
}

DataNode& folder_in(DataNode& root, const std::string& name) {
    DataNode* folder = &root;
    fs::path path;
    for (const fs::path& part : fs::path(name)) folder = &child_of(*folder, path /= part, false);
    return *folder;
}

void put_test(DataNode& root, DataNode test) {
    DataNode& place = test_in(root, test.name);
    place = std::move(test);
}

std::map<std::string, DataNode> tests_below(const DataNode& folder) {
    std::map<std::string, DataNode> tests;
    for (const DataNode& child : folder.children) {
        if (child.test) tests.emplace(child.name, child);
        tests.merge(tests_below(child));
    }
    return tests;
}

DataNode repeat_of(DataNode test, const std::string& name) {
    test.name = test.test->name = name;
    test.test->sample = name.starts_with("sample/");
    test.test->is_repeat = true;
    return test;
}

void finish_data(DataNode& node, bool interactive, Reading reading, Strings& warnings) {
    if (node.test && !node.test->recipe)
        settle_missing_files(*node.test, interactive, reading, warnings);
    std::ranges::stable_sort(node.children, {}, &DataNode::name);
    for (DataNode& child : node.children) finish_data(child, interactive, reading, warnings);
}

}  // namespace judge::package
