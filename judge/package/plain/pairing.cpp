#include "package/plain/pairing.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace judge::package {
namespace {

enum class Role { none, input, answer };

// For answers, best first: beside a .ans file, a .out file is often some program's output.
const Strings& answer_words() {
    static const Strings words{"ans", "answer", "answers", "expected",
                               "out", "output", "outputs", "sol"};
    return words;
}

// These give a role only as a suffix, since they are common in names too.
const Strings& lesser_answer_suffixes() {
    static const Strings suffixes{"a", "diff", "ok", "cor", "exp", "expect", "res", "pat", "ou"};
    return suffixes;
}

Role role_of(const std::string& word) {
    const std::string lower = to_lower(word);
    if (lower == "in" || lower == "inp" || lower == "input" || lower == "inputs")
        return Role::input;
    return has(answer_words(), lower) ? Role::answer : Role::none;
}

// Runs of letters, and runs of anything else.
Strings pieces_of(const std::string& name) {
    Strings pieces;
    for (const char byte : name) {
        if (pieces.empty() || is_letter(pieces.back().back()) != is_letter(byte))
            pieces.emplace_back();
        pieces.back() += byte;
    }
    return pieces;
}

struct File {
    std::string path;
    Strings folders;
    /// The name without `.txt` and without a suffix that gives its role.
    std::string stem;
    Role role = Role::none;
    /// Lower is a better answer.
    std::size_t rank = 0;
    /// It is too like an ordinary file's name for a missing answer to be an error.
    bool doubtful = false;
    /// Only a convention such as `.dat` makes it an input, which holds if any such file is paired.
    bool by_convention = false;
    bool paired = false;

    std::string name() const {
        Strings parts = folders;
        parts.push_back(stem);
        return join(parts, "/");
    }

    void take_role(const std::string& word) {
        if (role != Role::none) return;
        role = role_of(word);
        rank = static_cast<std::size_t>(
            std::find(answer_words().begin(), answer_words().end(), to_lower(word)) -
            answer_words().begin());
    }
};

// ejudge has `001.dat` with `001.ans`, USACO `I.1` with `O.1`, Hydro `a.in1` with `a.ou1`, and the
// IOI had `grader.in.1` with `grader.expect.1`.
void take_role_by_convention(File& file, const std::string& suffix, std::size_t dot) {
    const std::string start = to_lower(file.stem.substr(0, dot));
    const bool is_numbered = !suffix.empty() && is_digit(suffix.front());
    if (suffix == "dat") {
        file.role = Role::input;
        file.stem.resize(dot);
    } else if (is_numbered && (start == "i" || start == "o")) {
        file.role = start == "i" ? Role::input : Role::answer;
        file.stem = suffix;
    } else if (suffix.starts_with("ou") && suffix.size() > 2 && is_digit(suffix[2])) {
        file.role = Role::answer;
        file.stem.insert(dot + 3, "t");
    } else if (is_numbered && start.ends_with(".expect")) {
        file.role = Role::answer;
        file.stem.replace(dot - 6, 6, "out");
    }
    file.doubtful = true;
    file.by_convention = file.role == Role::input;
}

// The suffix decides the role, else a word in the name, else a folder.
File classify(const std::string& path, const std::set<std::string>& lower_paths) {
    File file{.path = path, .folders = split(path, '/')};
    file.stem = file.folders.back();
    file.folders.pop_back();
    if (to_lower(file.stem).ends_with(".txt")) file.stem.resize(file.stem.size() - 4);

    const std::size_t dot = file.stem.rfind('.');
    const std::string suffix = dot == std::string::npos ? "" : to_lower(file.stem.substr(dot + 1));
    file.take_role(suffix);
    if (has(lesser_answer_suffixes(), suffix)) file.role = Role::answer;
    if (file.role != Role::none) {
        file.stem.resize(dot);
        file.doubtful = suffix != "a" && has(lesser_answer_suffixes(), suffix);
    } else if (lower_paths.contains(to_lower(path) + ".a")) {
        file.role = Role::input;
    } else if (suffix.empty() || suffix == "dat" ||
               std::any_of(suffix.begin(), suffix.end(), is_digit)) {
        for (const std::string& piece : pieces_of(file.stem)) file.take_role(piece);
        file.doubtful =
            role_of(file.stem) == Role::none && std::none_of(path.begin(), path.end(), is_digit);
        std::for_each(file.folders.rbegin(), file.folders.rend(),
                      [&file](const std::string& folder) { file.take_role(folder); });
        // A bare number is an input in the manner of `01` and `01.a`.
        const bool is_number = std::all_of(file.stem.begin(), file.stem.end(), is_digit);
        if (file.role == Role::none && is_number && path.ends_with(file.stem))
            file.role = Role::input;
    }
    if (file.role == Role::none) take_role_by_convention(file, suffix, dot);
    return file;
}

// How far two names may differ. The closest matches are made first.
enum class Likeness { exact, any_case, any_folder, any_word };

std::string key_of(const File& file, Likeness likeness) {
    const auto has_role = [](const std::string& word) { return role_of(word) != Role::none; };
    Strings folders = file.folders;
    if (likeness >= Likeness::any_folder) std::erase_if(folders, has_role);
    Strings pieces = pieces_of(file.stem);
    if (likeness == Likeness::any_word) std::erase_if(pieces, has_role);
    // What joined a dropped word to the rest, as in `expected_output_1`, goes with it.
    std::string stem = join(pieces, "");
    if (likeness == Likeness::any_word) {
        stem.erase(0, stem.find_first_not_of("_-"));
        stem.erase(stem.find_last_not_of("_-") + 1);
    }
    const std::string key = join(folders, "/") + "/" + stem;
    return likeness == Likeness::exact ? key : to_lower(key);
}

void pair_alike(std::vector<File>& files, Likeness likeness, std::vector<FilePair>& pairs) {
    struct Candidates {
        std::vector<File*> inputs;
        std::vector<File*> answers;
    };
    std::map<std::string, Candidates> by_key;
    for (File& file : files) {
        if (file.paired || file.role == Role::none) continue;
        Candidates& candidates = by_key[key_of(file, likeness)];
        (file.role == Role::input ? candidates.inputs : candidates.answers).push_back(&file);
    }
    for (auto& [key, candidates] : by_key) {
        if (candidates.inputs.size() > 1)
            std::erase_if(candidates.inputs, [](const File* input) { return input->doubtful; });
        // With several inputs, a guess could give one the wrong answer.
        if (candidates.inputs.size() != 1 || candidates.answers.empty()) continue;
        File& input = *candidates.inputs.front();
        const File* best = candidates.answers.front();
        for (File* answer : candidates.answers) {
            answer->paired = input.paired = true;
            if (answer->rank < best->rank) best = answer;
        }
        pairs.push_back({input.name(), input.path, best->path});
        for (const File* answer : candidates.answers) {
            if (answer != best) pairs.back().other_answers.push_back(answer->path);
        }
    }
}

}  // namespace

Pairing pair_files(const Strings& paths) {
    std::set<std::string> lower_paths;
    for (const std::string& path : paths) lower_paths.insert(to_lower(path));
    std::vector<File> files;
    files.reserve(paths.size());
    for (const std::string& path : paths) files.push_back(classify(path, lower_paths));

    Pairing pairing;
    for (const Likeness likeness :
         {Likeness::exact, Likeness::any_case, Likeness::any_folder, Likeness::any_word}) {
        pair_alike(files, likeness, pairing.pairs);
    }
    const bool convention_holds = std::ranges::any_of(
        files, [](const File& file) { return file.by_convention && file.paired; });
    for (const File& file : files) {
        if (file.paired) continue;
        if (file.role == Role::none ||
            (file.doubtful && !(file.by_convention && convention_holds))) {
            pairing.strays.push_back(file.path);
        } else if (file.role == Role::input) {
            pairing.unanswered.push_back({file.name(), file.path});
        } else {
            pairing.orphans.push_back(file.path);
        }
    }
    for (auto* pairs : {&pairing.pairs, &pairing.unanswered})
        std::ranges::sort(*pairs, natural_less, &FilePair::name);
    return pairing;
}

}  // namespace judge::package
