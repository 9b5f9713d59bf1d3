#include "package/polygon/xml.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "package/sources.hpp"

namespace judge::package {

PolygonXml::PolygonXml(const ProblemFolder& folder) : folder_(folder.path), tree_(folder.bounds()) {
    const auto usual = find("problem.xml");
    origin_ = usual ? *usual : *find("problem.xml.polygon");
    const Bytes text = read_text(origin_, 64 * mib);
    const auto parsed = document_.load_buffer(text.view().data(), text.view().size(),
                                              pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        const std::size_t line = line_at(text.view(), static_cast<std::size_t>(parsed.offset));
        throw InputError(origin_ + ":" + std::to_string(line),
                         std::string("is not usable XML: ") + parsed.description(),
                         "Download the package again");
    }
    read_resources();
}

void PolygonXml::refuse(const std::string& cause, const std::string& remedy) const {
    throw InputError(origin_, cause, remedy);
}

double PolygonXml::number(const std::string& what, std::string_view text, double least,
                          double most) const {
    const auto value = parse_number(trim(text));
    if (value && *value >= least && *value <= most) return *value;
    refuse(what + ": '" + std::string(trim(text)) + "' is not a number from " +
           format_number(least) + " to " + format_number(most));
}

std::optional<double> PolygonXml::points_of(pugi::xml_node node) const {
    constexpr double most_points = 1e9;
    const pugi::xml_attribute points = node.attribute("points");
    if (!points) return std::nullopt;
    return number("points", points.value(), 0, most_points);
}

std::optional<fs::path> PolygonXml::find(const std::string& path) const {
    if (path.empty()) return std::nullopt;
    return tree_.find(folder_, replace_all(path, "\\", "/"));
}

std::string PolygonXml::numbered(const std::string& pattern, std::size_t index) const {
    const std::size_t start = pattern.find('%');
    const std::size_t end = pattern.find_first_not_of("0123456789", start + 1);
    if (start == std::string::npos || end == std::string::npos || pattern[end] != 'd' ||
        end > start + 3) {
        refuse("'" + pattern + "' is not a pattern such as tests/%02d");
    }
    const std::uint64_t width = number_after(pattern.substr(start + 1), "").value_or(1);
    return fmt::format("{}{:0{}}{}", pattern.substr(0, start), index,
                       std::max<std::uint64_t>(width, 1), pattern.substr(end + 1));
}

fs::path PolygonXml::path_of(pugi::xml_node node, pugi::xml_node owner) const {
    const std::string path = node.attribute("path").value();
    if (const auto found = find(path)) return *found;
    refuse(std::string("the file '") + path + "' of its " + owner.name() + " is missing");
}

Source PolygonXml::read_solution(pugi::xml_node owner) const {
    const pugi::xml_node first = source_in(owner);
    Source source = read_source(path_of(first, owner), tree_);
    for (auto more = first.next_sibling("source"); more; more = more.next_sibling("source")) {
        const fs::path path = path_of(more, owner);
        add_source_file(path, path.filename(), source);
    }
    set_language(owner, source);
    return source;
}

Source PolygonXml::read_program(pugi::xml_node owner, const std::string& role,
                                Problem& problem) const {
    Source source = read_solution(owner);
    share_with_program(resources_, role, type_of(owner).family, source, problem);
    return source;
}

void PolygonXml::read_resources() {
    for (const pugi::xml_node file : root().child("files").child("resources").children("file")) {
        PolygonResource resource;
        for (const pugi::xml_node asset : file.child("assets").children("asset"))
            resource.roles.emplace_back(asset.attribute("name").value());
        for (const std::string& mask :
             split(replace_all(file.attribute("for-types").value(), ",", ";"), ';')) {
            const std::string family = parse_polygon_type(mask).family;
            if (!family.empty()) resource.families.push_back(family);
        }
        // Those of the statement may well be missing.
        const std::string path = file.attribute("path").value();
        if (resource.roles.empty() && !is_header(path) && !find(path)) continue;
        resource.path = path_of(file, file.parent());
        resources_.push_back(std::move(resource));
    }
}

}  // namespace judge::package
