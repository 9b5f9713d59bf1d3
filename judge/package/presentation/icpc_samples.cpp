// An ICPC sample is shown by files that grading never reads, and some samples are no test at all.
// So the tests, `data/sample` and the rules of `generators.yaml` each have their say.
#include "package/bapctools/stored.hpp"
#include "package/presentation/formats.hpp"

namespace judge::package {
namespace {

constexpr std::array sample_suffixes{"in",           "ans",           "out",
                                     "in.statement", "ans.statement", "interaction"};

struct IcpcSample {
    const Test* test = nullptr;
    /// By their suffixes, without the first dot.
    std::map<std::string, ShownFile> files;

    std::optional<ShownFile> file(const std::string& suffix) const {
        const auto found = files.find(suffix);
        return found == files.end() ? std::nullopt : std::optional(found->second);
    }
};

class IcpcSampleReader {
public:
    explicit IcpcSampleReader(Presenter& presenter)
        : presenter_(presenter), problem_(presenter.problem()), layout_(presenter.layout()) {}

    void present() {
        for (const Test& test : problem_.tests) {
            if (test.sample) samples_[test.name].test = &test;
        }
        read_stored();
        if (const auto file = layout_.tree().find_yaml(layout_.root(), "generators/generators"))
            presenter_.attempt("what generators.yaml shows of the samples",
                               [&] { read_rules(*file); });
        for (const auto& [name, sample] : samples_) show(name, sample);
    }

private:
    void read_stored() {
        const auto data = layout_.part("data");
        const auto folder = data ? layout_.tree().find(*data, "sample") : std::nullopt;
        if (!folder || !fs::is_directory(*folder)) return;
        for (const TreeEntry& entry : Tree::of(problem_).list_files(*folder)) {
            const std::string name = "sample/" + entry.name;
            const std::string lower = to_lower(name);
            if (lower.find(".files/") != std::string::npos) continue;
            for (const std::string suffix : sample_suffixes) {
                if (!lower.ends_with("." + suffix)) continue;
                samples_[name.substr(0, name.size() - suffix.size() - 1)].files[suffix] = {
                    "data/" + name, entry.path};
            }
        }
        // The reader has warned of an answer that belongs to nothing.
        std::erase_if(samples_, [](const auto& entry) {
            const IcpcSample& sample = entry.second;
            return !sample.test && sample.files.size() == 1 &&
                   (sample.file("ans") || sample.file("out"));
        });
    }

    std::map<std::string, ShownFile> files_by_rule(const ListedTest& listed) const {
        const Yaml& rule = listed.rule;
        const std::string line = rule.is_map() ? "" : rule.text();
        const std::string copy = rule.is_map()           ? rule["copy"].text()
                                 : line.ends_with(".in") ? line.substr(0, line.size() - 3)
                                                         : "";
        std::map<std::string, ShownFile> files;
        for (const std::string suffix : sample_suffixes) {
            const Yaml value = rule.is_map() ? rule[suffix] : Yaml();
            if (value && !value.is_map()) {
                std::string text = value.text();
                if (!text.empty() && !text.ends_with('\n')) text += '\n';
                files[suffix] = {.name = "data/" + listed.name + "." + suffix, .text = Bytes(text)};
            } else if (!copy.empty()) {
                if (const auto file = presenter_.find("generators/" + copy + "." + suffix))
                    files[suffix] = *file;
            }
        }
        return files;
    }

    // As in `in.statement: {link: in}`.
    void follow_links(const Yaml& rule, IcpcSample& sample) const {
        if (!rule.is_map()) return;
        for (const std::string suffix : {"in.statement", "ans.statement"}) {
            if (!rule[suffix].is_map() || sample.file(suffix)) continue;
            const std::string target = rule[suffix]["link"].text();
            const SampleFiles own = own_files(sample);
            const auto file = target == "in"    ? own.input
                              : target == "ans" ? own.answer
                                                : sample.file(target);
            if (file) sample.files[suffix] = *file;
        }
    }

    // As in grading, the rules win over stored files only where they make the tests.
    void read_rules(const fs::path& file) {
        const Outline outline = read_outline(Yaml::load(file));
        const bool rules_win = !problem_.generators_yaml.empty();
        if (!rules_win && !outline.fault.empty()) return;
        Strings known;
        for (const auto& [name, sample] : samples_) known.push_back(name);
        const StoredNames stored = find_stored(outline, known, file.parent_path());
        for (const ListedTest& listed : outline.tests) {
            if (listed.top() != "sample") continue;
            const auto name = stored.tests.find(listed.name);
            IcpcSample& sample = samples_[name == stored.tests.end() ? listed.name : name->second];
            for (const auto& [suffix, shown] : files_by_rule(listed)) {
                if (rules_win || !sample.file(suffix)) sample.files[suffix] = shown;
            }
            follow_links(listed.rule, sample);
        }
    }

    // Where contestants hand in answers, the samples are not among the tests.
    SampleFiles own_files(const IcpcSample& sample) const {
        SampleFiles own{.input = sample.file("in"), .answer = sample.file("ans")};
        if (!sample.test) return own;
        SampleFiles files = presenter_.files_of(*sample.test);
        // In the split layout, only the stored file knows its path in the package.
        if (own.input && own.input->path == sample.test->input && !own.input->text)
            files.input = own.input;
        if (own.answer && own.answer->path == sample.test->answer && !own.answer->text)
            files.answer = own.answer;
        return files;
    }

    // The legacy format gives `.out` no meaning.
    std::optional<ShownFile> shown_output(const IcpcSample& sample) const {
        if (problem_.format != Format::icpc) return std::nullopt;
        if (sample.file("out") || !sample.test || sample.test->output.empty())
            return sample.file("out");
        return ShownFile{"data/" + sample.test->name + ".out", sample.test->output};
    }

    void show(const std::string& name, const IcpcSample& sample) {
        SampleFiles files{name, sample.file("in.statement"), sample.file("ans.statement"),
                          sample.file("interaction")};
        const bool lacks_stand_in =
            sample.test && sample.test->display_overridden && !files.input && !files.answer;
        const bool is_private = !traits_of(problem_.task).has_model_outputs;
        if (!is_private && !lacks_stand_in && !files.interaction) {
            const SampleFiles own = own_files(sample);
            if (!files.input) files.input = own.input;
            if (!files.answer) files.answer = shown_output(sample);
            if (!files.answer) files.answer = own.answer;
        }
        if (files.input || files.answer || files.interaction) return presenter_.add_sample(files);
        presenter_.warn("data/" + name + ": left out, as " +
                        (is_private
                             ? "only the interactor may see its files. Add a .interaction file."
                             : "the files that show it are missing."));
    }

    Presenter& presenter_;
    const Problem& problem_;
    const IcpcLayout& layout_;
    std::map<std::string, IcpcSample> samples_;
};

}  // namespace

void present_icpc_samples(Presenter& presenter) {
    IcpcSampleReader(presenter).present();
}

}  // namespace judge::package
