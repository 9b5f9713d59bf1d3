#include "authoring/export/origin.hpp"

namespace judge::authoring {

Origin::Origin(const Problem& problem) : layout_(problem) {
    const auto file = layout_.tree().find_yaml(layout_.root(), "problem");
    if (file && problem.is_icpc()) manifest_ = Yaml::load(*file);
}

std::vector<package::TreeEntry> Origin::files_in(const std::string& folder) const {
    const auto found = part(folder);
    if (!found || !fs::is_directory(*found)) return {};
    return layout_.tree().list_files(*found);
}

}  // namespace judge::authoring
