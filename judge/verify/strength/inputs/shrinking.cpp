#include "verify/strength/inputs/shrinking.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "verify/strength/inputs/editor.hpp"

namespace judge::verify {
namespace {

// A longer list is cut in no more parts than this, and its values are left as they are.
constexpr std::size_t most_parts = 32;

class Shrinker {
public:
    Shrinker(Bytes input, Document document, const InputFormat& format,
             const InputTest& still_fails, std::size_t most_tries,
             const std::function<bool()>& must_stop)
        : best_(std::move(input)),
          document_(std::move(document)),
          format_(format),
          still_fails_(still_fails),
          tries_left_(most_tries),
          must_stop_(must_stop),
          tried_{sha256(best_.view())} {}

    Bytes run() {
        for (std::size_t before = 0; before != best_.view().size() && !is_over();) {
            before = best_.view().size();
            drop_parts([this] { return document_.cases.size(); },
                       [](Document& document, std::size_t first, std::size_t count) {
                           erase_range(document.cases, first, count);
                           return !document.cases.empty();
                       });
            for (case_ = 0; case_ < std::min(document_.cases.size(), most_parts); ++case_) {
                shorten_counted_lists();
                shorten_free_lists();
                for (const Field& field : format_.fields) simplify(field);
            }
        }
        return best_;
    }

private:
    bool is_over() const { return tries_left_ == 0 || must_stop_(); }
    const Sections& sections() const { return document_.cases[case_]; }

    // `change` edits a copy, and says whether that can be tried.
    bool attempt(const auto& change) {
        if (is_over()) return false;
        Document document = document_;
        if (!change(document)) return false;
        const Bytes input(format_.grammar.print(document));
        if (input.view().size() > best_.view().size() ||
            !tried_.insert(sha256(input.view())).second)
            return false;
        --tries_left_;
        if (!still_fails_(input)) return false;
        best_ = input;
        document_ = std::move(document);
        return true;
    }

    // Halves, then quarters and so on, from the end. Whatever can be dropped is.
    void drop_parts(const auto& size, const auto& drop) {
        for (std::size_t part = (size() + 1) / 2; part > 0 && part * most_parts >= size();
             part /= 2) {
            for (std::size_t end = size(); end >= part; end = std::min(end - part, size()))
                attempt([&](Document& document) { return drop(document, end - part, part); });
            part = std::min(part, size() + 1);
        }
    }

    bool edit(Document& document, const auto& change) const {
        Random random(0, 0);
        Editor editor(format_, document.cases[case_], random);
        change(editor, document.cases[case_]);
        editor.restore_limits();
        return editor.fit_to_counts(Editor::Growth::repeated);
    }

    void shorten_counted_lists() {
        for (const Field& field : format_.fields) {
            if (!field.is_count) continue;
            const auto size = [&] {
                return static_cast<std::size_t>(
                    std::max(0.0L, values_of(field, sections()).front()));
            };
            for (const bool restores_rules : {false, true}) {
                drop_parts(size, [&](Document& document, std::size_t first, std::size_t count) {
                    return edit(document, [&](Editor& editor, Sections&) {
                        editor.erase(field.variable(), first, count);
                        if (restores_rules) editor.restore_rules();
                    });
                });
            }
            // A sum overflows with fewer terms if they are larger.
            drop_parts(size, [&](Document& document, std::size_t first, std::size_t count) {
                return edit(document, [&](Editor& editor, Sections&) {
                    editor.erase(field.variable(), first, count);
                    raise_amounts(editor);
                });
            });
        }
    }

    void raise_amounts(Editor& editor) const {
        for (const Field& field : format_.fields) {
            if (!field.is_scalar && !field.is_count && !field.is_text && !field.limit)
                editor.write_all(field, field.greatest);
        }
    }

    // `list_in` finds the list in a case.
    void shorten_list(const auto& list_in) {
        drop_parts([&] { return list_in(sections()).size(); },
                   [&](Document& document, std::size_t first, std::size_t count) {
                       return edit(document, [&](Editor&, Sections& copy) {
                           erase_range(list_in(copy), first, count);
                       });
                   });
    }

    void shorten_free_lists() {
        for (std::size_t index = 0; index < sections().size(); ++index) {
            const Section& section = format_.grammar.sections[index];
            if (!section.rows) shorten_list([index](auto& copy) -> auto& { return copy[index]; });
            const std::size_t rows = sections()[index].size();
            if (section.width || section.characters || rows > most_parts) continue;
            for (std::size_t row = 0; row < rows; ++row)
                shorten_list([index, row](auto& copy) -> auto& { return copy[index][row]; });
        }
    }

    void simplify(const Field& field) {
        if (field.is_count || format_.grammar.sections[field.section].characters) return;
        const Number plain = std::clamp<Number>(1, field.least, field.greatest);
        const auto set = [&](std::optional<std::size_t> place, Number value) {
            return attempt([&](Document& document) {
                return edit(document, [&](Editor& editor, Sections& copy) {
                    if (!place) return editor.write_all(field, value);
                    editor.write(field, *tokens_of(field, copy)[*place], value);
                });
            });
        };
        const std::size_t count = tokens_of(field, sections()).size();
        if (set(std::nullopt, plain) || count > most_parts) return;
        for (std::size_t place = 0; place < count; ++place) {
            if (field.is_text) {
                shorten_list([&](auto& copy) -> auto& { return *tokens_of(field, copy)[place]; });
            } else if (!set(place, plain)) {
                while (set(place, std::trunc(values_of(field, sections())[place] / 10))) {
                }
            }
        }
    }

    Bytes best_;
    Document document_;
    const InputFormat& format_;
    const InputTest& still_fails_;
    std::size_t tries_left_;
    const std::function<bool()>& must_stop_;
    std::set<std::string> tried_;
    std::size_t case_ = 0;
};

}  // namespace

Bytes shrink_input(const Bytes& input, const InputFormat& format, const InputTest& still_fails,
                   std::size_t most_tries, const std::function<bool()>& must_stop) {
    if (auto document = format.grammar.parse(input.view()))
        return Shrinker(input, std::move(*document), format, still_fails, most_tries, must_stop)
            .run();
    // A generator may write a shape that no test has.
    return shrink_input(input, make_corpus({input}, {}).format, still_fails, most_tries, must_stop);
}

}  // namespace judge::verify
